package dev.isobar.mqtt;

import com.hivemq.client.mqtt.MqttClientState;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.Mqtt5RxClient;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5DisconnectException;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5Connect;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5Disconnect;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5DisconnectReasonCode;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.Mqtt5RetainHandling;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.suback.Mqtt5SubAck;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.suback.Mqtt5SubAckReasonCode;
import dev.isobar.api.Secrets;
import io.reactivex.disposables.Disposable;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A session at the broker, over one connection after another. Each connection has a new client, so that a late
 * acknowledgement can never reach the broker under a packet id that now stands for another message.
 */
final class MqttSubscription {
    /**
     * How many messages the broker may send before the first is acknowledged. Mosquitto 2.0.11 sends its whole queue whatever
     * this is, and the client then disconnects, so it is as high as it can be. The highest number of all is the default, for
     * which Mosquitto takes its own window of 20.
     */
    static final int RECEIVE_MAXIMUM = 65_534;

    /** With this many messages waiting, those at QoS 0 are dropped. */
    private static final int MAX_WAITING = 10_000;

    /** The largest that MQTT has, which means for ever. */
    private static final long MAX_EXPIRY_SECONDS = 0xFFFF_FFFFL;

    /** @param temporary whether it ends when the source closes */
    record Session(String clientId, String filter, Duration expiry, boolean temporary) {}

    /** A message, and the client that it came through. */
    record Delivery(Mqtt5Publish message, Mqtt5RxClient client) {}

    private record Connection(Mqtt5RxClient client, Disposable messages, CompletableFuture<Throwable> end) {}

    private final MqttBroker broker;
    private final Session session;
    private final Secrets secrets;
    private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
    private final MessageBacklog backlog = new MessageBacklog();
    private final AtomicLong dropped = new AtomicLong();
    private @Nullable Connection connection;

    MqttSubscription(MqttBroker broker, Session session, Secrets secrets) {
        this.broker = broker;
        this.session = session;
        this.secrets = secrets;
    }

    /** The filter without the group of a shared subscription. */
    static String unshared(String filter) {
        return filter.replaceFirst("^\\$share/[^/]+/", "");
    }

    String name() {
        return broker.url() + " " + session.filter();
    }

    /** Why the last connection has ended, if it has. */
    synchronized Optional<Throwable> end() {
        return Optional.ofNullable(connection).map(last -> last.end().getNow(null));
    }

    /** Whether the broker has sent more than it may. It would do so again on each new connection. */
    boolean isOverrun() {
        return end().orElse(null) instanceof Mqtt5DisconnectException ended
                && ended.getMqttMessage().getReasonCode() == Mqtt5DisconnectReasonCode.RECEIVE_MAXIMUM_EXCEEDED;
    }

    /** Connects, and returns whether the broker still had the session. Follow it with {@link #subscribe}. */
    boolean connect() throws IOException, InterruptedException {
        disconnect(false);
        CompletableFuture<Throwable> end = new CompletableFuture<>();
        Mqtt5RxClient client = broker.client(session.clientId(), secrets, ended -> end.complete(ended.getCause()));
        MqttTopicFilter filter = filter();
        // The session's messages come at once, and the client acknowledges any that finds no subscriber.
        Disposable messages = client.publishes(MqttGlobalPublishFilter.ALL, /* manualAcknowledgement= */ true)
                .subscribe(message -> take(new Delivery(message, client), filter), sessionEnded -> {});
        synchronized (this) {
            connection = new Connection(client, messages, end);
        }
        Mqtt5Connect request = Mqtt5Connect.builder()
                .cleanStart(false)
                .sessionExpiryInterval(Math.min(session.expiry().toSeconds(), MAX_EXPIRY_SECONDS))
                .restrictions()
                .receiveMaximum(RECEIVE_MAXIMUM)
                .applyRestrictions()
                .build();
        return broker.connect(client, request).isSessionPresent();
    }

    private MqttTopicFilter filter() throws IOException {
        try {
            return MqttTopicFilter.of(unshared(session.filter()));
        } catch (IllegalArgumentException e) {
            throw broker.failure("Cannot subscribe to " + session.filter(), e);
        }
    }

    void subscribe() throws IOException, InterruptedException {
        Connection current;
        synchronized (this) {
            current = Objects.requireNonNull(connection);
        }
        String what = "Cannot subscribe to " + session.filter();
        CompletableFuture<Mqtt5SubAck> request = current.client()
                .toAsync()
                .subscribeWith()
                .topicFilter(session.filter())
                .qos(MqttQos.AT_LEAST_ONCE)
                // Otherwise each new connection would repeat the retained messages.
                .retainHandling(Mqtt5RetainHandling.SEND_IF_SUBSCRIPTION_DOES_NOT_EXIST)
                .send();
        // The client would wait for its session to be resumed.
        Mqtt5SubAck answer = broker.await(
                what,
                request.applyToEither(
                        current.end().thenCompose(CompletableFuture::<Mqtt5SubAck>failedFuture), granted -> granted));
        if (answer.getReasonCodes().contains(Mqtt5SubAckReasonCode.GRANTED_QOS_0)) {
            throw broker.failure(what, new IOException("the broker grants only QoS 0, which can lose messages"));
        }
    }

    private void take(Delivery delivery, MqttTopicFilter filter) {
        if (!filter.matches(delivery.message().getTopic())) {
            // The session still has the subscription of an earlier build, and MQTT cannot list those.
            acknowledgeToBroker(delivery);
        } else if (delivery.message().getQos() != MqttQos.AT_MOST_ONCE) {
            backlog.add(delivery);
            backlog.pauseIfFull(delivery.client());
            arrived.add(delivery);
        } else if (arrived.size() < MAX_WAITING && !backlog.isFull()) {
            backlog.add(delivery);
            arrived.add(delivery);
        } else {
            // The broker sends these without limit, and would drop them uncounted if they were not read.
            dropped.incrementAndGet();
        }
    }

    @Nullable
    Delivery poll(Duration wait) throws InterruptedException {
        return arrived.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** How many QoS 0 messages were dropped since the last call. */
    long takeDropped() {
        return dropped.getAndSet(0);
    }

    /** Whether the broker may have messages for which there is no room. */
    boolean isFull() {
        return backlog.isFull();
    }

    void acknowledge(Delivery delivery) {
        acknowledgeToBroker(delivery);
        backlog.remove(delivery);
    }

    /** Does nothing if the message's connection is gone: the broker then sends it again. */
    private synchronized void acknowledgeToBroker(Delivery delivery) {
        if (connection != null && connection.client().equals(delivery.client())) {
            delivery.message().acknowledge();
        }
    }

    /** @param last whether the source is closing */
    void disconnect(boolean last) {
        Connection old;
        synchronized (this) {
            old = connection;
            connection = null;
        }
        if (old != null) {
            MqttBroker.disconnect(
                    old.client(),
                    last && session.temporary()
                            ? Mqtt5Disconnect.builder().sessionExpiryInterval(0).build()
                            : Mqtt5Disconnect.builder().build());
            // A client that is still connected would acknowledge all that comes once it has no subscriber.
            if (old.client().getState() == MqttClientState.DISCONNECTED) {
                old.messages().dispose();
            }
        }
    }
}
