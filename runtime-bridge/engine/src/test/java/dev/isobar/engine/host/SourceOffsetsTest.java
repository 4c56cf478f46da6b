package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceOffsetsTest {
    private static final Source.Positions NUMBERED = Source.Positions.NUMBERED;

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    /** A run with one task for each offset, which that task saves. */
    private ParentState run(int number, long... offsets) throws IOException {
        String run = "shop-" + number + "-" + (1_700_000_000 + number);
        Manifest.Card card = new Manifest.Card("in", "in", Manifest.Role.SOURCE, Map.of(), List.of());
        Map<String, Object> config = Map.of(
                Config.TOPOLOGY_NAME, "shop",
                Config.STORM_ZOOKEEPER_SERVERS, List.of("zk.example.com"),
                Manifest.KEY, new Manifest("", List.of(card)).text());
        StormTopology topology = new StormTopology(Map.of(), Map.of(), Map.of());
        Checkpoints task = null;
        for (int index = 0; index < offsets.length; index++) {
            Notes notes = new Notes(Files.createDirectories(folder.resolve(run + "/6700")));
            task = Checkpoints.find(
                    DiskStore.in(Files.createDirectories(folder.resolve("store"))
                                    .toString())
                            .connect(Secrets.NONE),
                    Contexts.ofTask(topology, Collections.nCopies(offsets.length, "in"), index, run, config),
                    new Checkpoints.Worker(notes, () -> 0, random::nextLong));
            OffsetEntries saved = OffsetEntries.in(
                            task.takeOver(new OffsetInheritance(NUMBERED, index, offsets.length)))
                    .next(Map.of(Source.ONLY_SPLIT, new Source.Offset(offsets[index], "")), false);
            task.save(new StateStore.Changes(saved.entries(), Set.of()));
        }
        return task.card();
    }

    @Test
    void aRescaledSourceResumesAtTheSlowestTask() throws IOException {
        run(1, 4, 1);
        run(2, 10, 3);

        ParentState rescaled = run(3, 20);

        assertThat(SourceOffsets.resumed(rescaled, NUMBERED).values()).containsExactly(List.of(3L));
    }
}
