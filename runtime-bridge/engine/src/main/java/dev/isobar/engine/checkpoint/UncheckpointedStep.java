package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.KeyedStep;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.KeyedState;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StepResults;
import dev.isobar.engine.window.OrderedRows;
import dev.isobar.engine.window.TimedOperator;
import dev.isobar.engine.window.WindowOperator;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Runs a stateful step without checkpoints, as in a preview. Windows close and timers fire only at the end of the input. */
public final class UncheckpointedStep {
    private UncheckpointedStep() {}

    public static Step of(WindowedStep step) {
        return new Timed(
                step.fields(), step.namedStreams(), task -> WindowOperator.of(step, new State(), KeyGroups.ALL));
    }

    public static Step of(KeyedStep step) {
        if (step.eventTime().isEmpty()) {
            return new Untimed(step);
        }
        return new Timed(step.fields(), step.namedStreams(), task -> {
            step.open(task);
            return new OrderedRows(step, new State());
        });
    }

    private interface OperatorFactory extends Serializable {
        TimedOperator open(Task task) throws IOException;
    }

    @SuppressWarnings("NullAway.Init") // open() comes before any row.
    private static final class Timed implements Step {
        private static final long serialVersionUID = 1;

        private final List<String> fields;
        private final Map<String, List<String>> namedStreams;
        private final OperatorFactory factory;
        private transient String card;
        private transient TimedOperator operator;
        private transient long rows;

        Timed(List<String> fields, Map<String, List<String>> namedStreams, OperatorFactory factory) {
            this.fields = fields;
            this.namedStreams = namedStreams;
            this.factory = factory;
        }

        @Override
        public List<String> fields() {
            return fields;
        }

        /** A step with timers rejects rows only at the end, so it emits on the errors stream itself. */
        @Override
        public Map<String, List<String>> namedStreams() {
            Map<String, List<String>> streams = new HashMap<>(namedStreams);
            streams.put(StreamNames.ERRORS, Streams.ERROR_FIELDS);
            return streams;
        }

        @Override
        public void open(Task task) throws IOException {
            card = task.component();
            operator = factory.open(task);
        }

        @Override
        public void apply(Row row, Output out) throws BadValueException {
            rows++;
            operator.add(
                    row,
                    operator.timeOf(row, System.currentTimeMillis()),
                    new RecordId(new Origin(card, rows), 1, rows, 0, null));
        }

        @Override
        public void finish(Output out) {
            try {
                operator.closeAll(System.currentTimeMillis());
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
            for (OptionalLong at = operator.positionAfter(Long.MIN_VALUE);
                    at.isPresent();
                    at = operator.positionAfter(at.getAsLong())) {
                operator.results(at.getAsLong()).forEachRemaining(result -> {
                    Origin origin = result.origin();
                    if (origin != null) {
                        result.values().addAll(0, List.of(card, origin.source(), origin.line()));
                    }
                    out.emit(result.stream(), result.values());
                });
            }
        }
    }

    @SuppressWarnings("NullAway.Init") // open() comes before any row.
    private static final class Untimed implements Step {
        private static final long serialVersionUID = 1;

        private final KeyedStep step;
        private transient KeyedState keys;

        Untimed(KeyedStep step) {
            this.step = step;
        }

        @Override
        public List<String> fields() {
            return step.fields();
        }

        @Override
        public Map<String, List<String>> namedStreams() {
            return step.namedStreams();
        }

        @Override
        public void open(Task task) throws IOException {
            step.open(task);
            keys = new KeyedState(step, new State());
        }

        @Override
        public void apply(Row row, Output out) throws Exception {
            List<?> key = row.selectKey(step.key());
            step.apply(row, keys.begin(key, Hashes.of(key), System.currentTimeMillis(), 0));
            StepResults results = keys.results();
            keys.commit();
            for (int i = 0; i < results.size(); i++) {
                out.emit(results.stream(i), new ArrayList<>(results.values(i)));
            }
        }
    }
}
