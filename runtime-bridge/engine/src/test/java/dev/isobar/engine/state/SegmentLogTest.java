package dev.isobar.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The packed table and a logged table, through checkpoints, restarts and rescales, against plain maps. */
class SegmentLogTest {
    private static final long NEVER = PackedTable.NEVER;

    private static final class Task {
        final Map<String, byte[]> checkpoint;
        final StateMemory memory;
        final State state;

        Task(Map<String, byte[]> checkpoint, long heap) throws IOException {
            this.checkpoint = checkpoint;
            this.memory = new StateMemory(held -> heap);
            this.state = State.of(checkpoint, ids -> checkpoint, memory);
        }

        void save() {
            StateStore.Changes changes = state.takeChanges();
            assertThat(Collections.disjoint(changes.removed(), changes.written().keySet()))
                    .isTrue();
            checkpoint.putAll(changes.written());
            checkpoint.keySet().removeAll(changes.removed());
        }

        void put(List<?> key, long expiry, List<?> values) throws IOException {
            List<?> unused = get(key, 0);
            state.packedTable().put(expiry, values, 0);
        }

        List<?> get(List<?> key, long now) {
            List<Object> values = new ArrayList<>();
            state.packedTable().seek(key, Hashes.of(key), now, values);
            return values.isEmpty() ? null : values;
        }

        long storedBytes() {
            return checkpoint.values().stream().mapToLong(bytes -> bytes.length).sum();
        }
    }

    @Property(seed = "7", tries = 12)
    void everyKeyHasItsLastValue(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int keys = 1 << (4 + random.nextInt(9));
        int longestValue = 1 << random.nextInt(10);
        Map<List<?>, List<?>> expected = new HashMap<>();
        List<Task> tasks = List.of(new Task(new HashMap<>(), Long.MAX_VALUE));
        for (int step = 0; step < 30_000; step++) {
            int number = random.nextInt(keys);
            List<?> key = List.of(number % 3 == 0 ? "größe \u4e00 " + number : (Object) (long) number);
            Task task = tasks.get(KeyGroups.owner(KeyGroups.ofKey(key), tasks.size()));
            StateTable table = task.state.table("logged");

            assertThat(Arrays.asList(task.get(key, 0), table.get(key)))
                    .isEqualTo(Collections.nCopies(2, expected.get(key)));
            if (random.nextInt(5) == 0) {
                expected.remove(key);
                task.state.packedTable().remove();
                table.remove(key);
            } else {
                expected.put(key, List.of((long) step, "v".repeat(random.nextInt(longestValue))));
                task.state.packedTable().put(NEVER, expected.get(key), 0);
                (table.isLogged ? table : task.state.loggedTable("logged"))
                        .put(KeyGroups.ofKey(key), key, expected.get(key));
            }
            if (random.nextInt(200) == 0) {
                task.save();
            }
            if (random.nextInt(5_000) == 0) {
                tasks = random.nextBoolean() ? restarted(tasks) : rescaled(tasks, 1 + random.nextInt(3));
            }
        }
        Task all = rescaled(tasks, 1).get(0);
        assertThat(all.state.packedTable().size()).isEqualTo(expected.size());
        assertThat(all.state.table("logged").size()).isEqualTo(expected.size());
        expected.forEach((key, values) -> assertThat(all.get(key, 0)).isEqualTo(values));
    }

    private static List<Task> restarted(List<Task> tasks) throws IOException {
        List<Task> next = new ArrayList<>();
        for (Task task : tasks) {
            task.save();
            next.add(new Task(task.checkpoint, Long.MAX_VALUE));
        }
        return next;
    }

    private static List<Task> rescaled(List<Task> tasks, int count) throws IOException {
        tasks.forEach(Task::save);
        List<Task> next = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Map<String, byte[]> checkpoint = new HashMap<>();
            for (Task task : tasks) {
                State.inherit(task.checkpoint, KeyGroups.ofTask(index, count), checkpoint);
            }
            next.add(new Task(checkpoint, Long.MAX_VALUE));
        }
        return next;
    }

    @Test
    void everyKindOfValueIsPackedAsItWas() {
        List<Object> values = Arrays.asList(
                null,
                "größe",
                "\u4e00 \uD800",
                "",
                Long.MIN_VALUE,
                7,
                -0.0,
                true,
                false,
                Instant.ofEpochSecond(-5, 9),
                new BigDecimal("1.50"),
                Bytes.of(new byte[] {1}),
                List.of(List.of(), "x"),
                new Row(List.of("a"), List.of(LocalDate.of(1969, 1, 2))),
                Map.of("m", List.of(1L)));

        assertThat(new Packer().values(values).unpacker().values()).isEqualTo(values);
    }

    @Test
    void theLogStaysWithinFourTimesTheStateHoweverOftenKeysChange() throws IOException {
        Task task = new Task(new HashMap<>(), Long.MAX_VALUE);
        long once = 0;
        for (long n = 0; n < 400_000; n++) {
            task.put(List.of(n % 20_000), NEVER, List.of(n + 1_000_000, "some text of its own"));
            if (n % 1_000 == 999) {
                task.save();
                once = n < 20_000 ? task.storedBytes() : once;
                assertThat(task.storedBytes()).isLessThan(4 * once + (256 << 10));
            }
        }
        assertThat(task.checkpoint).hasSizeLessThan(100);
    }

    @Test
    void stateBeyondItsShareOfTheHeapGoesToTheDisk() throws IOException {
        int heap = 8 << 20;
        String text = "t".repeat(1_000);
        Task task = new Task(new HashMap<>(), heap);
        for (long n = 0; n < 40_000; n++) {
            task.put(List.of(n), NEVER, List.of(n, text));
        }
        task.save();
        Task restarted = new Task(task.checkpoint, heap);

        for (Task each : List.of(task, restarted)) {
            assertThat(each.state.bytes()).isLessThanOrEqualTo(heap);
            assertThat(each.memory.onDisk()).isGreaterThan(4L * heap);
            assertThat(LongStream.range(0, 40_000)
                            .allMatch(n -> each.get(List.of(n), 0).equals(List.of(n, text))))
                    .isTrue();
        }
    }

    @Test
    void anExpiredKeyIsGoneAtOnceAndItsRoomIsFreedSoon() throws IOException {
        Task task = new Task(new HashMap<>(), Long.MAX_VALUE);
        for (long n = 0; n < 300_000; n++) {
            task.put(List.of(n), n == 0 ? NEVER : 1_000, List.of(n));
        }

        assertThat(task.get(List.of(5L), 999)).isNotNull();
        assertThat(task.get(List.of(5L), 1_000)).isNull();
        task.state.packedTable().expire(1_000);
        task.state.packedTable().expire(2_000);
        assertThat(task.state.packedTable().size()).isEqualTo(1);
        assertThat(task.state.bytes()).isLessThan(1_000);
        assertThat(restarted(List.of(task)).get(0).state.packedTable().size()).isEqualTo(1);
    }

    @Property(seed = "7", tries = 20)
    void hashCountsAreThoseOfAMap(@ForAll long seed) {
        Random random = new Random(seed);
        HashCounts counts = new HashCounts(0);
        Map<Long, Long> expected = new HashMap<>();
        for (int step = 0; step < 3_000; step++) {
            long hash = Hashes.of((long) random.nextInt(200));
            long amount = expected.containsKey(hash) && random.nextBoolean() ? -expected.get(hash) : 1;
            expected.merge(hash, amount, (a, b) -> a + b == 0 ? null : a + b);
            assertThat(counts.add(hash, amount)).isEqualTo(expected.getOrDefault(hash, 0L));
        }
        assertThat(counts.size()).isEqualTo(expected.size());
    }
}
