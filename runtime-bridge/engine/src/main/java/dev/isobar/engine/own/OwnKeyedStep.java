package dev.isobar.engine.own;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the user's keyed step against the drawing's key, streams and types, and gives it the drawing's event time. */
public final class OwnKeyedStep implements KeyedStep {
    private static final long serialVersionUID = 1;

    private final OwnClass<KeyedStep> type;
    private final Outputs outputs;
    private final List<String> key;
    private final @Nullable EventTime time;
    private final Map<String, List<String>> namedStreams;

    private transient @Nullable KeyedStep step;

    public OwnKeyedStep(OwnClass<KeyedStep> type, Outputs outputs, List<String> key) {
        this(type, outputs, key, null, List.of());
    }

    /** {@code inputFields} are those of the late stream. */
    public OwnKeyedStep(
            OwnClass<KeyedStep> type,
            Outputs outputs,
            List<String> key,
            @Nullable EventTime time,
            List<String> inputFields) {
        this.type = type;
        this.outputs = outputs;
        this.key = key;
        this.time = time;
        this.namedStreams = new LinkedHashMap<>(outputs.namedStreams());

        KeyedStep sample = type.sample();
        Map<String, List<String>> declared = new LinkedHashMap<>(sample.namedStreams());
        if (time != null) {
            declared.remove(LATE);
            namedStreams.put(LATE, inputFields);
        }
        type.expectStreams(sample.fields(), declared, outputs);
        type.expect("key", "the key", sample.key(), key);
        sample.eventTime().ifPresent(own -> type.expect("time", "the event time", describe(own), describe(time)));
    }

    private static String describe(@Nullable EventTime time) {
        return time == null
                ? "none"
                : time.field() + " with a lateness of " + time.lateness().toMillis() + "ms";
    }

    @Override
    public List<String> fields() {
        return outputs.fields();
    }

    @Override
    public Map<String, List<String>> namedStreams() {
        return namedStreams;
    }

    @Override
    public List<String> key() {
        return key;
    }

    @Override
    public Optional<EventTime> eventTime() {
        return Optional.ofNullable(time);
    }

    @Override
    public void open(Task task) throws IOException {
        step = type.make(task.secrets());
        step.open(task);
    }

    @Override
    public void apply(Row row, Context context) throws Exception {
        requireNonNull(step).apply(row, new Checked(context, outputs));
    }

    @Override
    public void onTimer(Instant due, Context context) throws Exception {
        requireNonNull(step).onTimer(due, new Checked(context, outputs));
    }

    @Override
    public List<?> identity(List<?> result) {
        return requireNonNull(step).identity(result);
    }

    private record Checked(Context host, Outputs outputs) implements Context {
        @Override
        public void emit(String stream, List<@Nullable Object> values) {
            host.emit(stream, outputs.checked(stream, values));
        }

        @Override
        public List<?> key() {
            return host.key();
        }

        @Override
        public <T> @Nullable T get(String name, Class<T> type) {
            return host.get(name, type);
        }

        @Override
        public void put(String name, @Nullable Object value) {
            host.put(name, value);
        }

        @Override
        public void clear() {
            host.clear();
        }

        @Override
        public void clearAfter(Duration time) {
            host.clearAfter(time);
        }

        @Override
        public void setTimer(Instant time) {
            host.setTimer(time);
        }

        @Override
        public void deleteTimer(Instant time) {
            host.deleteTimer(time);
        }
    }
}
