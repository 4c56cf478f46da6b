package dev.isobar.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Configuration;
import dev.isobar.api.Field;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Subscribes to a topic filter at QoS 1, in a session that outlives the connection. */
public final class MqttSource implements Source {
    private static final long serialVersionUID = 1;

    /** Long enough for a restart of a worker or of the broker. A run that is killed leaves its session for this long. */
    private static final Duration TRIAL_EXPIRY = Duration.ofMinutes(5);

    private final Configuration card;

    public MqttSource(Configuration card) {
        this.card = card;
    }

    @Override
    public List<String> fields() {
        return card.output().stream().map(Field::name).toList();
    }

    /** Without positions, the engine would not tell which messages are safe to acknowledge. */
    @Override
    public Positions positions() {
        return Positions.SPLITS;
    }

    @Override
    public Records open(Task task, Start start) throws IOException {
        return MqttReader.start(
                new MqttSubscription(new MqttBroker(card), session(task), task.secrets()),
                card.format().decoder(task.secrets()),
                /* addsTopic= */ !card.text("topic-field").isEmpty(),
                /* hadSession= */ !task.trial()
                        && start.offsets().values().stream().anyMatch(offset -> offset.position() > 0));
    }

    /** A trial run must take neither production's session nor a share of its shared subscription. */
    private MqttSubscription.Session session(Task task) {
        String clientId = card.text("client-id");
        String filter = card.text("topic");
        if (!task.trial()) {
            return new MqttSubscription.Session(clientId, filter, card.duration("session-expiry"), false);
        }
        // A worker finds its run's session again after a crash. All previews have one name, so each takes a new
        // session.
        String run = String.join("\n", clientId, System.getProperty("user.name"), task.run(), task.component());
        UUID unique = task.notes().isPresent() ? UUID.nameUUIDFromBytes(run.getBytes(UTF_8)) : UUID.randomUUID();
        return new MqttSubscription.Session(
                MqttBroker.clientId(unique), MqttSubscription.unshared(filter), TRIAL_EXPIRY, true);
    }
}
