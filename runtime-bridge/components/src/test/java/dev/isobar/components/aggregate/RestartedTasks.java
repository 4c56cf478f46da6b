package dev.isobar.components.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.window.WindowOperator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;

/**
 * The tasks of a windowed step, which are restored from their checkpoints and rescaled at random. It checks that a result is
 * the same whenever it is sent, is not sent once it is released, and keeps to the watermarks that its task has given.
 */
final class RestartedTasks {
    private record Task(State state, WindowOperator operator, Map<String, byte[]> checkpoint) {
        Map<String, byte[]> save() {
            StateStore.Changes changes = state.takeChanges();
            checkpoint.putAll(changes.written());
            checkpoint.keySet().removeAll(changes.removed());
            return checkpoint;
        }
    }

    private final WindowedStep step;
    private final Random random;
    private final Map<List<Long>, List<Object>> results = new LinkedHashMap<>();
    private final Map<String, Long> watermarks = new HashMap<>();
    private final List<List<Long>> released = new ArrayList<>();
    private List<Task> tasks = List.of();

    RestartedTasks(WindowedStep step, Random random) {
        this.step = step;
        this.random = random;
        rescale();
    }

    /** The results of these rows in this order. The watermark is never past a row that is still to come. */
    List<List<Object>> run(List<Row> rows) throws BadValueException {
        for (int i = 0; i < rows.size(); i++) {
            long watermark = rows.subList(i, rows.size()).stream()
                    .mapToLong(RestartedTasks::time)
                    .min()
                    .orElseThrow();
            for (Task task : tasks) {
                if (random.nextInt(3) == 0) {
                    task.operator().closeUntil(watermark, 0);
                    send(task.operator(), random.nextInt(4));
                }
            }
            noteWatermarks();
            if (random.nextInt(10) == 0) {
                rescale();
            }
            add(rows.get(i));
        }
        for (Task task : tasks) {
            task.operator().closeAll(0);
            send(task.operator(), Integer.MAX_VALUE);
            assertThat(task.operator().ackedPrefix()).isEqualTo(ProgressMark.ENDED);
            assertThat(task.operator().held()).isZero();
            assertThat(task.state().bytes()).isZero();
        }
        return List.copyOf(results.values());
    }

    private static long time(Row row) {
        return row.get("time", Instant.class).toEpochMilli();
    }

    private void add(Row row) throws BadValueException {
        int owner = KeyGroups.owner(KeyGroups.ofKey(row.selectKey(step.key())), tasks.size());
        WindowOperator operator = tasks.get(owner).operator();
        assertThat(operator.deadline(time(row))).isGreaterThan(operator.closed());
        operator.add(row, time(row), RecordId.unidentified(new Origin("test", 0)));
    }

    /** Sends all that is due, of which only the first few positions are acked. */
    private void send(WindowOperator operator, int acked) {
        long unacked = ProgressMark.ENDED;
        int count = 0;
        for (OptionalLong at = operator.positionAfter(Long.MIN_VALUE);
                at.isPresent();
                at = operator.positionAfter(at.getAsLong())) {
            unacked = count++ == acked ? at.getAsLong() : unacked;
            boolean isAcked = count <= acked;
            operator.results(at.getAsLong()).forEachRemaining(result -> {
                List<Long> id = List.of(result.position(), result.branch());
                Row row = new Row(step.fields(), result.values());
                assertThat(released).doesNotContain(id);
                assertThat(results.computeIfAbsent(id, unused -> result.values()))
                        .isEqualTo(result.values());
                watermarks.forEach((field, least) ->
                        assertThat(row.get(field, Instant.class)).isAfterOrEqualTo(Instant.ofEpochMilli(least)));
                if (isAcked) {
                    released.add(id);
                }
            });
        }
        operator.releaseBefore(unacked);
    }

    private void noteWatermarks() {
        Map<String, Long> least = new HashMap<>();
        tasks.forEach(
                task -> task.operator().watermarks().forEach((field, time) -> least.merge(field, time, Math::min)));
        least.forEach((field, time) -> watermarks.merge(field, time, Math::max));
    }

    private void rescale() {
        int count = 1 + random.nextInt(3);
        List<Task> next = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            KeyGroups groups = KeyGroups.ofTask(index, count);
            Map<String, byte[]> checkpoint = new HashMap<>();
            tasks.forEach(task -> State.inherit(task.save(), groups, checkpoint));
            State state = State.of(checkpoint);
            next.add(new Task(state, WindowOperator.of(step, state, groups), checkpoint));
        }
        tasks = next;
    }
}
