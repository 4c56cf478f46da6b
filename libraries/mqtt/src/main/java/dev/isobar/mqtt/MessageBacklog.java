package dev.isobar.mqtt;

import com.hivemq.client.internal.mqtt.MqttClientConfig;
import com.hivemq.client.internal.mqtt.MqttClientConnectionConfig;
import com.hivemq.client.mqtt.mqtt5.Mqtt5RxClient;
import dev.isobar.mqtt.MqttSubscription.Delivery;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the bytes of the messages that are not yet acknowledged. MQTT can limit only their number, so at the bound the
 * socket is no longer read, and the broker keeps the rest.
 */
final class MessageBacklog {
    static final long MAX_BYTES = 64 << 20;

    private long bytes;
    private @Nullable Mqtt5RxClient paused;

    synchronized boolean isFull() {
        return bytes >= MAX_BYTES;
    }

    synchronized void add(Delivery delivery) {
        bytes += sizeOf(delivery);
    }

    /** Stops reading from this client until the backlog has room. */
    synchronized void pauseIfFull(Mqtt5RxClient client) {
        if (isFull()) {
            paused = client;
            setReading(client, false);
        }
    }

    synchronized void remove(Delivery delivery) {
        bytes -= sizeOf(delivery);
        if (paused != null && !isFull()) {
            setReading(paused, true);
            paused = null;
        }
    }

    private static int sizeOf(Delivery delivery) {
        return delivery.message().getPayload().map(ByteBuffer::remaining).orElse(0);
    }

    /** The client's API has no way to do this. Its version is fixed, since it is packed into this library. */
    private static void setReading(Mqtt5RxClient client, boolean reading) {
        MqttClientConnectionConfig connection = ((MqttClientConfig) client.getConfig()).getRawConnectionConfig();
        if (connection != null) {
            connection.getChannel().config().setAutoRead(reading);
        }
    }
}
