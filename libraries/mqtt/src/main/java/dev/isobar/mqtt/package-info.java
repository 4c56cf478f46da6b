/**
 * An MQTT 5 source and sink. Isobar knows them only by {@code META-INF/isobar/mqtt.yaml}, as it would anyone else's
 * library, and they use only the public API.
 */
package dev.isobar.mqtt;
