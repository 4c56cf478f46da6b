package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.fail;

import dev.isobar.api.Notes;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.StateStore;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.deployment.ParentState;
import dev.isobar.engine.store.DiskStore;
import dev.isobar.engine.testing.Contexts;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceOffsetsTest {
    private static final Source.Positions NUMBERED = Source.Positions.NUMBERED;

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    private int calls;
    private int failingCall;

    /** A run with one task for each offset, which that task saves. */
    private ParentState run(int number, long... offsets) throws IOException {
        Checkpoints task = null;
        for (int index = 0; index < offsets.length; index++) {
            task = find(number, index, offsets.length, pause -> {});
            OffsetEntries saved = OffsetEntries.in(
                            task.takeOver(new OffsetInheritance(NUMBERED, index, offsets.length)))
                    .next(Map.of(Source.ONLY_SPLIT, new Source.Offset(offsets[index], "")), false);
            task.save(new StateStore.Changes(saved.entries(), Set.of()));
        }
        return task.card();
    }

    private Checkpoints find(int number, int index, int tasks, LongConsumer pause) throws IOException {
        String run = "shop-" + number + "-" + (1_700_000_000 + number);
        Manifest.Card card = new Manifest.Card("in", "in", Manifest.Role.SOURCE, Map.of(), List.of());
        Map<String, Object> config = Map.of(
                Config.TOPOLOGY_NAME, "shop",
                Config.STORM_ZOOKEEPER_SERVERS, List.of("zk.example.com"),
                Manifest.KEY, new Manifest("", List.of(card)).text());
        StormTopology topology = new StormTopology(Map.of(), Map.of(), Map.of());
        Notes notes = new Notes(Files.createDirectories(folder.resolve(run + "/6700")));
        return Checkpoints.find(
                countedStore(),
                Contexts.ofTask(topology, Collections.nCopies(tasks, "in"), index, run, config),
                new Checkpoints.Worker(notes, () -> 0, random::nextLong, pause));
    }

    private StateStore.Connection countedStore() throws IOException {
        StateStore.Connection store = DiskStore.in(
                        Files.createDirectories(folder.resolve("store")).toString())
                .connect(Secrets.NONE);
        return (StateStore.Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {StateStore.Connection.class},
                (proxy, method, arguments) -> {
                    if (++calls == failingCall) {
                        throw new IOException("The worker is killed");
                    }
                    return method.invoke(store, arguments);
                });
    }

    @Test
    void aRescaleAsksTheStoreAboutAsOftenForEachTaskHoweverManyThereAre() throws IOException {
        run(1, LongStream.range(7, 107).toArray());
        calls = 0;

        ParentState rescaled = run(2, new long[99]);

        assertThat(calls).isLessThan(30 * 99);
        assertThat(SourceOffsets.resumed(rescaled, NUMBERED).values()).containsExactly(Collections.nCopies(99, 7L));
    }

    @Test
    void aTaskWaitsForTheOneThatIsSealingAndTakesOverIfThatHasDied() throws IOException {
        run(1, LongStream.range(7, 107).toArray());
        failingCall = calls + 20;
        assertThatIOException().isThrownBy(() -> find(2, 0, 2, pause -> fail("The first has no one to wait for")));
        calls = 0;
        List<Integer> callsAtPauses = new ArrayList<>();

        Checkpoints second = find(2, 1, 2, pause -> callsAtPauses.add(calls));

        assertThat(callsAtPauses).isNotEmpty().allMatch(soFar -> soFar < 30);
        assertThat(SourceOffsets.resumed(second.card(), NUMBERED).values()).containsExactly(List.of(7L, 7L));
    }

    @Test
    void theSharedOffsetsGoWithTheirRun() throws IOException {
        run(1, 1, 2);
        run(2, 3, 4, 5);
        for (int number = 3; number <= 5; number++) {
            run(number, 6);
        }

        // The list of runs, the latest run and its savepoint.
        assertThat(folder.resolve("store").toFile().list((parent, name) -> name.endsWith(".state")))
                .hasSize(3);
    }

    @Test
    void aRescaledSourceResumesAtTheSlowestTask() throws IOException {
        run(1, 4, 1);
        run(2, 10, 3);

        ParentState rescaled = run(3, 20);

        assertThat(SourceOffsets.resumed(rescaled, NUMBERED).values()).containsExactly(List.of(3L));
    }
}
