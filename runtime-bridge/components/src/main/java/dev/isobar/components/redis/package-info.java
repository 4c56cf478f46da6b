/** The Redis stream source, lookup and sink. */
package dev.isobar.components.redis;
