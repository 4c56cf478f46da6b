/** The Kafka source and sink. */
package dev.isobar.components.kafka;
