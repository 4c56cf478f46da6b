package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Codec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpointed card emitted for one record, in the checkpoint's format. A replay emits exactly this again, whatever
 * the state has become since, so that a running count gives each record one number.
 *
 * @param stored empty for no output; the errors stream and a reason for a rejection; otherwise four items for each result:
 *     its stream, its values, pairs of indexes (in the result, in the input) for objects passed on from the input, and the
 *     parts of its {@link RecordId.Result}
 */
record RecordedOutput(List<?> stored) {
    static final RecordedOutput NONE = new RecordedOutput(List.of());

    private static final int WIDTH = 4;

    /** Stored in place of the values of a row that is passed on unchanged, because a replay brings the values again. */
    private static final String THE_INPUT = "input";

    private static final String MISMATCH = "the build before this one made ";

    static RecordedOutput rejection(String reason) {
        return new RecordedOutput(List.of(StreamNames.ERRORS, reason));
    }

    /** Gathers the results of one row. */
    static final class Builder {
        private final Row input;
        private final List<Object> stored = new ArrayList<>(WIDTH);

        Builder(Row input) {
            this.input = input;
        }

        /** An object that a checkpoint cannot hold is allowed only if it comes from the input, where a replay supplies it again. */
        Builder add(String stream, List<?> values, RecordId.@Nullable Result result) throws BadValueException {
            if (values.equals(input.values())) {
                return add(stream, THE_INPUT, List.of(), result);
            }
            List<@Nullable Object> copy = new ArrayList<>(values.size());
            List<Integer> inputRefs = List.of();
            for (Object value : values) {
                int place = value == null || Row.isScalar(value) ? -1 : placeInInput(value);
                if (place >= 0) {
                    inputRefs = inputRefs.isEmpty() ? new ArrayList<>() : inputRefs;
                    Collections.addAll(inputRefs, copy.size(), place);
                }
                copy.add(place >= 0 ? null : Codec.copy("a result", value));
            }
            return add(stream, copy, inputRefs, result);
        }

        private Builder add(String stream, Object values, List<Integer> inputRefs, RecordId.@Nullable Result result) {
            stored.add(stream);
            stored.add(values);
            stored.add(inputRefs);
            stored.add(
                    result == null
                            ? List.of()
                            : List.of(result.keyGroup(), result.fingerprint(), result.sequence(), result.order()));
            return this;
        }

        @SuppressWarnings("ReferenceEquality") // The user's equals() is not to be trusted with this.
        private int placeInInput(Object value) {
            for (int i = 0; i < input.values().size(); i++) {
                if (input.values().get(i) == value) {
                    return i;
                }
            }
            return -1;
        }

        RecordedOutput build() {
            return stored.isEmpty() ? NONE : new RecordedOutput(stored);
        }
    }

    boolean isEmpty() {
        return stored.isEmpty();
    }

    OptionalLong leastOrder() {
        return stored.size() >= WIDTH && stored.get(3) instanceof List<?> result && !result.isEmpty()
                ? OptionalLong.of((Long) result.get(3))
                : OptionalLong.empty();
    }

    /**
     * Whether the output matches the card's streams. It may not if an earlier build saved it, and the fields or streams
     * have changed since.
     */
    boolean fits(TopologyContext card, Row input) {
        return results().allMatch(at -> fits(card, (String) stored.get(at), valuesAt(at, input)));
    }

    static boolean fits(TopologyContext card, String stream, List<?> values) {
        return card.getThisStreams().contains(stream)
                && card.getThisOutputFields(stream).size() == values.size() + 1;
    }

    /** The reason for rejecting output that no longer fits. It quotes the results, so that they are not lost. */
    static String mismatch(List<?> results) {
        return MISMATCH + results + " of it, which does not fit the card's fields now";
    }

    RecordedOutput asMismatch(Row input) {
        return rejection(mismatch(results().mapToObj(at -> valuesAt(at, input)).toList()));
    }

    /** The index in {@code stored} at which each result starts. */
    private IntStream results() {
        return IntStream.range(0, stored.size() / WIDTH).map(result -> result * WIDTH);
    }

    private List<?> valuesAt(int at, Row input) {
        return stored.get(at + 1) instanceof List<?> own ? own : input.values();
    }

    /** Emits the output, anchored to the input. {@code cause} is null on a replay, because only the reason is stored. */
    void send(Emitter emitter, Tuple anchor, Row input, RecordId id, @Nullable Throwable cause) throws IOException {
        if (stored.size() == 2) {
            String reason = (String) stored.get(1);
            if (reason.startsWith(MISMATCH)) {
                // The state has this record already.
                emitter.reject(anchor, id, reason, JsonRows.text(input), cause);
            } else {
                emitter.reject(anchor, input, id, reason, cause);
            }
            return;
        }
        for (int at = 0; at < stored.size(); at += WIDTH) {
            List<@Nullable Object> values = toEmit(at, input);
            RecordId child = id.child(at / WIDTH, stored.size() / WIDTH);
            List<?> result = (List<?>) stored.get(at + 3);
            emitter.emit(
                    anchor,
                    (String) stored.get(at),
                    values,
                    result.isEmpty()
                            ? child
                            : child.withResult(new RecordId.Result(
                                    (Integer) result.get(0), (Long) result.get(1), (Long) result.get(2), (Long)
                                            result.get(3))));
        }
    }

    private List<@Nullable Object> toEmit(int at, Row input) {
        List<?> kept = valuesAt(at, input);
        List<@Nullable Object> values = new ArrayList<>(kept.size() + 1);
        values.addAll(kept);
        List<?> inputRefs = (List<?>) stored.get(at + 2);
        for (int i = 0; i < inputRefs.size(); i += 2) {
            values.set((Integer) inputRefs.get(i), input.values().get((Integer) inputRefs.get(i + 1)));
        }
        return values;
    }

    /** Notes the results. A rejection ends the visit. */
    void addTo(Visit visit, Row input) {
        if (stored.size() == 2) {
            visit.end(Outcome.REJECTED, (String) stored.get(1));
        }
        results().forEach(at -> visit.emitted((String) stored.get(at), toEmit(at, input)));
    }
}
