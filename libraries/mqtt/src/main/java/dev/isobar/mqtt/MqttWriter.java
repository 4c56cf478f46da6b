package dev.isobar.mqtt;

import static java.util.Objects.requireNonNull;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.exceptions.MqttEncodeException;
import com.hivemq.client.mqtt.mqtt5.Mqtt5RxClient;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubAckException;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5Connect;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5Disconnect;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishResult;
import com.hivemq.client.mqtt.mqtt5.message.publish.puback.Mqtt5PubAckReasonCode;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Configuration;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.Refusal;
import io.reactivex.Flowable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** One connection of a {@link MqttSink}. It has no lasting session, since the engine itself repeats what was not taken. */
final class MqttWriter implements Sink.Writer {
    private final MqttBroker broker;
    private final String topic;
    private final String subtopic;
    private final boolean retain;
    private final Format.Encoder encoder;
    private final Mqtt5RxClient client;

    MqttWriter(Configuration card, Secrets secrets) throws IOException, InterruptedException {
        broker = new MqttBroker(card);
        topic = card.text("topic");
        subtopic = card.text("subtopic");
        retain = card.flag("retain");
        encoder = card.format().encoder(secrets);
        client = broker.client(MqttBroker.clientId(UUID.randomUUID()), secrets);
        // The client takes a topic's alias for known even if its first message was too large to send.
        broker.connect(
                client,
                Mqtt5Connect.builder()
                        .restrictions()
                        .sendTopicAliasMaximum(0)
                        .applyRestrictions()
                        .build());
    }

    @Override
    public List<Refusal> write(List<Row> rows) throws IOException {
        List<Refusal> refusals = new ArrayList<>();
        List<Mqtt5Publish> messages = new ArrayList<>();
        IdentityHashMap<Mqtt5Publish, Integer> rowOf = new IdentityHashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            try {
                Mqtt5Publish message = message(rows.get(row));
                messages.add(message);
                rowOf.put(message, row);
            } catch (BadValueException e) {
                refusals.add(new Refusal(row, BadValueException.reason(e)));
            }
        }
        for (Mqtt5PublishResult result : publish(messages)) {
            Throwable error = result.getError().orElse(null);
            if (error != null && !isFaultOfMessage(error)) {
                throw broker.failure("Cannot publish to " + result.getPublish().getTopic(), error);
            } else if (error != null) {
                refusals.add(new Refusal(requireNonNull(rowOf.get(result.getPublish())), MqttBroker.reason(error)));
            }
        }
        refusals.sort(Comparator.comparingInt(Refusal::row));
        return refusals;
    }

    private Mqtt5Publish message(Row row) throws BadValueException, IOException {
        byte[] payload = encoder.encode(row);
        try {
            return Mqtt5Publish.builder()
                    .topic(subtopic.isEmpty() ? topic : topic + "/" + level(row))
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .retain(retain)
                    .payload(payload)
                    .build();
        } catch (IllegalArgumentException e) {
            throw new BadValueException("its topic is not valid: " + e.getMessage());
        }
    }

    /** A broker may end the connection over a control character or a non-character, which would block all later rows. */
    private String level(Row row) throws BadValueException {
        String level = row.fields().contains(subtopic) ? Objects.toString(row.get(subtopic), "") : "";
        if (level.isEmpty() || level.codePoints().anyMatch(MqttWriter::isBarredFromLevel)) {
            throw new BadValueException(
                    subtopic + ": a level of a topic cannot be empty, or hold /, +, # or a control character");
        }
        return level;
    }

    private static boolean isBarredFromLevel(int c) {
        return "/+#".indexOf(c) >= 0
                || Character.isISOControl(c)
                || (c >= 0xFDD0 && c <= 0xFDEF)
                || (c & 0xFFFE) == 0xFFFE;
    }

    private List<Mqtt5PublishResult> publish(List<Mqtt5Publish> messages) throws IOException {
        try {
            return messages.isEmpty()
                    ? List.of()
                    : client.publish(Flowable.fromIterable(messages))
                            .timeout(MqttBroker.TIMEOUT_SECONDS, TimeUnit.SECONDS)
                            .toList()
                            .blockingGet();
        } catch (RuntimeException e) {
            throw broker.failure("Cannot publish to " + topic, Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** A missing permission or a full quota is not: the operator can mend it, and no row should be lost meanwhile. */
    private static boolean isFaultOfMessage(Throwable error) {
        return error instanceof MqttEncodeException
                || (error instanceof Mqtt5PubAckException refusal
                        && List.of(
                                        Mqtt5PubAckReasonCode.TOPIC_NAME_INVALID,
                                        Mqtt5PubAckReasonCode.PAYLOAD_FORMAT_INVALID)
                                .contains(refusal.getMqttMessage().getReasonCode()));
    }

    @Override
    public void close() {
        MqttBroker.disconnect(client, Mqtt5Disconnect.builder().build());
    }
}
