package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Codec;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.StepResults;
import dev.isobar.engine.state.Unpacker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpointed card emitted for one record. A replay emits exactly this again, whatever the state has become since, so
 * that a running count gives each record one number.
 *
 * @param rejection the reason, if the record was rejected
 */
record RecordedOutput(List<Emitted> results, @Nullable String rejection) {
    static final RecordedOutput NONE = new RecordedOutput(List.of(), null);

    private static final String MISMATCH = "the build before this one made ";

    /**
     * One result.
     *
     * @param values null for a row that is passed on unchanged, because a replay brings the values again
     * @param inputRefs pairs of indexes (in the result, in the input) for objects that are passed on from the input
     */
    record Emitted(String stream, @Nullable List<?> values, List<?> inputRefs, RecordId.@Nullable Result result) {
        /** An object that a checkpoint cannot hold is allowed only if it comes from the input, where a replay supplies it again. */
        static Emitted of(Row input, String stream, List<?> values, RecordId.@Nullable Result result)
                throws BadValueException {
            if (values.size() == input.values().size() && values.equals(input.values())) {
                return new Emitted(stream, null, List.of(), result);
            }
            if (areScalar(values)) {
                return new Emitted(stream, values, List.of(), result);
            }
            List<@Nullable Object> copy = new ArrayList<>(values.size());
            List<Integer> inputRefs = new ArrayList<>();
            for (Object value : values) {
                int place = value == null || Row.isScalar(value) ? -1 : placeIn(input, value);
                if (place >= 0) {
                    Collections.addAll(inputRefs, copy.size(), place);
                }
                copy.add(place >= 0 ? null : Codec.copy("a result", value));
            }
            return new Emitted(stream, copy, inputRefs, result);
        }

        private static boolean areScalar(List<?> values) {
            for (int i = 0; i < values.size(); i++) {
                Object value = values.get(i);
                if (value != null && !Row.isScalar(value)) {
                    return false;
                }
            }
            return true;
        }

        @SuppressWarnings("ReferenceEquality") // The user's equals() is not to be trusted with this.
        private static int placeIn(Row input, Object value) {
            for (int i = 0; i < input.values().size(); i++) {
                if (input.values().get(i) == value) {
                    return i;
                }
            }
            return -1;
        }

        private List<?> kept(Row input) {
            return values == null ? input.values() : values;
        }

        private List<?> toEmit(Row input) {
            if (inputRefs.isEmpty()) {
                return kept(input);
            }
            List<@Nullable Object> whole = new ArrayList<>(kept(input));
            for (int i = 0; i < inputRefs.size(); i += 2) {
                whole.set((Integer) inputRefs.get(i), input.values().get((Integer) inputRefs.get(i + 1)));
            }
            return whole;
        }

        private void write(Packer out) {
            out.text(stream.equals(Step.DEFAULT_STREAM) ? "" : stream)
                    .count((values == null ? 0 : 1) + (result == null ? 0 : 2))
                    .values(inputRefs);
            if (values != null) {
                out.values(values);
            }
            if (result != null) {
                out.count(result.keyGroup())
                        .hash(result.fingerprint())
                        .hash(result.sequence())
                        .hash(result.order());
            }
        }

        private static Emitted read(Unpacker in) {
            String stream = in.text();
            long parts = in.count();
            List<?> inputRefs = in.values();
            return new Emitted(
                    stream.isEmpty() ? Step.DEFAULT_STREAM : stream,
                    (parts & 1) == 0 ? null : in.values(),
                    inputRefs,
                    (parts & 2) == 0 ? null : new RecordId.Result(in.length(), in.hash(), in.hash(), in.hash()));
        }
    }

    static RecordedOutput of(List<Emitted> results) {
        return results.isEmpty() ? NONE : new RecordedOutput(results, null);
    }

    /** {@code noted} gives, for each index in turn, what a stateful step records about that result. */
    static RecordedOutput of(Row input, StepResults results, IntFunction<RecordId.@Nullable Result> noted)
            throws BadValueException {
        if (results.size() == 1) {
            return of(List.of(Emitted.of(input, results.stream(0), results.values(0), noted.apply(0))));
        }
        List<Emitted> all = new ArrayList<>(results.size());
        for (int i = 0; i < results.size(); i++) {
            all.add(Emitted.of(input, results.stream(i), results.values(i), noted.apply(i)));
        }
        return of(all);
    }

    static RecordedOutput rejection(String reason) {
        return new RecordedOutput(List.of(), reason);
    }

    /** Writes nothing for no output. */
    void write(Packer out) {
        if (rejection != null) {
            out.count(0).text(rejection);
        } else if (!results.isEmpty()) {
            out.count(results.size());
            for (int i = 0; i < results.size(); i++) {
                results.get(i).write(out);
            }
        }
    }

    static RecordedOutput read(Unpacker in) {
        int count = in.length();
        return count == 0
                ? rejection(in.text())
                : of(Stream.generate(() -> Emitted.read(in)).limit(count).toList());
    }

    /**
     * Format 1 has the errors stream and a reason for a rejection, and otherwise four items for each result: its stream, its
     * values or a word for those of the input, its references, and the parts of its {@link RecordId.Result}.
     */
    static RecordedOutput ofFormat1(List<?> stored) {
        if (stored.size() == 2) {
            return rejection((String) stored.get(1));
        }
        List<Emitted> results = new ArrayList<>();
        for (int at = 0; at < stored.size(); at += 4) {
            List<?> result = (List<?>) stored.get(at + 3);
            results.add(new Emitted(
                    (String) stored.get(at),
                    stored.get(at + 1) instanceof List<?> own ? own : null,
                    (List<?>) stored.get(at + 2),
                    result.isEmpty()
                            ? null
                            : new RecordId.Result(
                                    (Integer) result.get(0), (Long) result.get(1), (Long) result.get(2), (Long)
                                            result.get(3))));
        }
        return of(results);
    }

    RecordedOutput inSequence(long sequence) {
        return of(results.stream()
                .map(one -> new Emitted(
                        one.stream,
                        one.values,
                        one.inputRefs,
                        one.result == null ? null : one.result.inSequence(sequence)))
                .toList());
    }

    boolean isEmpty() {
        return rejection == null && results.isEmpty();
    }

    /** The greatest long if no result has an order. */
    long leastOrder() {
        RecordId.Result first = results.isEmpty() ? null : results.get(0).result;
        return first == null ? Long.MAX_VALUE : first.order();
    }

    /** Whether the output matches the card's streams. It may not if an earlier build saved it, and the fields or streams have changed since. */
    boolean fits(OutputWidths card, Row input) {
        return results.stream().allMatch(result -> card.fits(result.stream, result.kept(input)));
    }

    /** The reason for rejecting output that no longer fits. It quotes the results, so that they are not lost. */
    static String mismatch(List<?> results) {
        return MISMATCH + results + " of it, which does not fit the card's fields now";
    }

    RecordedOutput asMismatch(Row input) {
        return rejection(
                mismatch(results.stream().map(result -> result.kept(input)).toList()));
    }

    /** Emits the output, anchored to the input. {@code cause} is null on a replay, because only the reason is stored. */
    void send(Emitter emitter, Tuple anchor, Row input, RecordId id, @Nullable Throwable cause) throws IOException {
        if (rejection != null && rejection.startsWith(MISMATCH)) {
            // The state has this record already.
            emitter.reject(anchor, id, rejection, JsonRows.text(input), cause);
        } else if (rejection != null) {
            emitter.reject(anchor, input, id, rejection, cause);
        }
        for (int i = 0; i < results.size(); i++) {
            Emitted emitted = results.get(i);
            RecordId child = id.child(i, results.size());
            emitter.emit(
                    anchor,
                    emitted.stream,
                    emitted.toEmit(input),
                    emitted.result == null ? child : child.withResult(emitted.result));
        }
    }

    /** Notes the results. A rejection ends the visit. */
    void addTo(Visit visit, Row input) {
        if (rejection != null) {
            visit.end(Outcome.REJECTED, rejection);
        }
        results.forEach(result -> visit.emitted(result.stream, result.toEmit(input)));
    }
}
