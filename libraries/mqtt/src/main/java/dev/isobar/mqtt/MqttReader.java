package dev.isobar.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Origin;
import dev.isobar.api.Retries;
import dev.isobar.api.Source;
import dev.isobar.api.ValueText;
import dev.isobar.mqtt.MqttSubscription.Delivery;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a subscription's messages on a thread of its own, and acknowledges each when the engine commits its position.
 *
 * <p>MQTT gives a message no lasting identity. So each reader numbers what it gets in a split that no other reader has, and
 * a message that the broker sends again is a new record. Reusing positions would be worse: the engine would take a
 * different message for a replay, and drop it.
 */
final class MqttReader implements Source.Records {
    private static final int MAX_BYTES = 1_000_000;
    private static final int KEPT_OF_TOO_LONG = 1_000;
    private static final int MAX_AHEAD = 1_000;
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);
    private static final Duration LOSS_REPORTS_APART = Duration.ofSeconds(10);
    private static final long CLOSE_MILLIS = 2_000;

    private final MqttSubscription subscription;
    private final Format.Decoder decoder;
    private final boolean addsTopic;
    private final String split = UUID.randomUUID().toString();
    private final BlockingQueue<Source.Item> ready = new LinkedBlockingQueue<>();
    private final NavigableMap<Long, Delivery> unacknowledged = new TreeMap<>();
    private final Thread thread = MqttBroker.daemon(this::run, "mqtt-reader");
    private final Retries retries = new Retries(LONGEST_PAUSE);
    private volatile boolean closed;

    // These belong to the thread.
    private @Nullable Delivery undecoded;
    private long position;
    private boolean hadSession;
    private boolean subscribed;
    private boolean caughtUp;
    private long nextLossReport = System.nanoTime();

    private MqttReader(MqttSubscription subscription, Format.Decoder decoder, boolean addsTopic, boolean hadSession) {
        this.subscription = subscription;
        this.decoder = decoder;
        this.addsTopic = addsTopic;
        this.hadSession = hadSession;
    }

    /** @param hadSession whether an earlier reader had the session, so that the broker should still have it */
    static MqttReader start(
            MqttSubscription subscription, Format.Decoder decoder, boolean addsTopic, boolean hadSession) {
        MqttReader reader = new MqttReader(subscription, decoder, addsTopic, hadSession);
        reader.declare(false);
        reader.thread.start();
        return reader;
    }

    @Override
    public Optional<Source.Item> next() {
        Source.Item item = ready.poll();
        return Optional.of(item == null ? new Source.Idle() : item);
    }

    @Override
    public void commit(String ofSplit, long before) {
        if (split.equals(ofSplit)) {
            synchronized (unacknowledged) {
                Map<Long, Delivery> safe = unacknowledged.headMap(before);
                safe.values().forEach(subscription::acknowledge);
                safe.clear();
            }
        }
    }

    private void run() {
        try {
            while (!closed && !subscription.isOverrun()) {
                try {
                    step();
                } catch (IOException | RuntimeException e) {
                    caughtUp = false;
                    retries.failed(() -> ready.add(new Source.Outage(e)));
                }
            }
            if (!closed) {
                ready.add(
                        new Source.Outage(
                                new IOException(
                                        subscription.name()
                                                + ": the source has stopped, since the broker sent more unacknowledged messages than MQTT allows."
                                                + " The broker keeps them. Upgrade it, or give the source a new client id to go on without them")));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            subscription.disconnect(true);
        }
    }

    /** Messages of a lost connection are still passed on, since the broker may have lost them too. */
    private void step() throws IOException, InterruptedException {
        reportDropped();
        if (ready.size() >= MAX_AHEAD) {
            Thread.sleep(5);
            return;
        }
        if (undecoded == null) {
            undecoded = subscription.poll(POLL);
        }
        if (undecoded != null) {
            pass(undecoded);
            undecoded = null;
        } else if (subscription.isFull()) {
            // A new connection would bring the same messages once more, on top of those that fill the backlog.
            caughtUp = false;
        } else if (!subscribed) {
            connect();
        } else if (subscription.end().isPresent()) {
            subscribed = false;
            declare(false);
            throw new IOException(subscription.name() + ": "
                    + MqttBroker.reason(subscription.end().orElseThrow()));
        } else if (!caughtUp) {
            retries.succeeded();
            declare(true);
        }
    }

    private void connect() throws IOException, InterruptedException {
        if (!subscription.connect() && hadSession) {
            ready.add(
                    new Source.Loss(
                            subscription.name()
                                    + ": the broker no longer has this source's session. What was published since its last connection is lost"));
        }
        hadSession = true;
        subscription.subscribe();
        subscribed = true;
    }

    private void pass(Delivery delivery) throws IOException {
        Source.Item item = decode(delivery);
        synchronized (unacknowledged) {
            unacknowledged.put(position++, delivery);
        }
        ready.add(item);
        retries.succeeded();
        caughtUp = false;
    }

    private Source.Item decode(Delivery delivery) throws IOException {
        String topic = delivery.message().getTopic().toString();
        Origin origin = new Origin(topic, position + 1);
        byte[] payload = delivery.message().getPayloadAsBytes();
        if (payload.length > MAX_BYTES) {
            String start = new String(payload, 0, KEPT_OF_TOO_LONG, UTF_8);
            return new Source.Bad(origin, split, position, "it has more than 1,000,000 bytes", start);
        }
        try {
            List<@Nullable Object> values = decoder.decode(payload);
            if (addsTopic) {
                values.add(topic);
            }
            return new Source.Good(origin, split, position, values);
        } catch (BadValueException | RuntimeException e) {
            return new Source.Bad(origin, split, position, BadValueException.reason(e), ValueText.ofMessage(payload));
        }
    }

    private void reportDropped() {
        long count = System.nanoTime() - nextLossReport < 0 ? 0 : subscription.takeDropped();
        if (count > 0) {
            nextLossReport = System.nanoTime() + LOSS_REPORTS_APART.toNanos();
            ready.add(
                    new Source.Loss(
                            subscription.name() + ": " + count
                                    + " messages were dropped, since they were published at QoS 0 faster than the topology takes them"));
        }
    }

    private void declare(boolean isCaughtUp) {
        caughtUp = isCaughtUp;
        ready.add(new Source.Splits(List.of(new Source.Split(split, new Source.Offset(position, ""), isCaughtUp))));
    }

    @Override
    public void close() {
        closed = true;
        try {
            thread.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
