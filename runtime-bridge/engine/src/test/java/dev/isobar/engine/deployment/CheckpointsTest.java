package dev.isobar.engine.deployment;

import static dev.isobar.engine.deployment.Resumption.Mode.FRESH;
import static dev.isobar.engine.deployment.Resumption.Mode.ROLL_BACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Notes;
import dev.isobar.api.Secrets;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.redrive.RedriveSpout;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.store.DiskStore;
import dev.isobar.engine.testing.Contexts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs of one source card, which saves a word, on a real store. */
class CheckpointsTest {
    private static final String WORD = "#word";

    @TempDir
    Path folder;

    private final Random random = new Random(1);
    private long millis;
    private String topic = "orders";
    private String zooKeeper = "zk.example.com";
    private String store = "store";
    private boolean redrives;

    private record Started(Checkpoints checkpoints, String word) {
        Started save(String id, String text) throws IOException {
            checkpoints.save(new StateStore.Changes(Map.of(id, text.getBytes(UTF_8)), Set.of()));
            return this;
        }
    }

    private Started start(int run) throws IOException {
        return start(run, Resumption.USUAL);
    }

    private Started start(int run, Resumption resumption) throws IOException {
        Map<String, Object> config = new HashMap<>(resumption.config());
        config.put(Config.TOPOLOGY_NAME, "shop");
        config.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(zooKeeper));
        config.put(
                Manifest.KEY,
                new Manifest(
                                "",
                                List.of(new Manifest.Card(
                                        "in", "in", Manifest.Role.SOURCE, Map.of("topic", topic), List.of())))
                        .text());
        Notes notes = new Notes(Files.createDirectories(folder.resolve(zooKeeper + "/" + id(run) + "/6700")));
        Checkpoints checkpoints = Checkpoints.find(
                DiskStore.in(Files.createDirectories(folder.resolve(store)).toString())
                        .connect(Secrets.NONE),
                Contexts.of(topology(), List.of("in", StreamNames.REDRIVE_SPOUT), "in", id(run), config),
                new Checkpoints.Worker(notes, () -> millis += 10_000, random::nextLong, pause -> {}));
        Map<String, byte[]> entries = checkpoints.takeOver(card -> {
            Map<String, byte[]> inherited = new HashMap<>();
            card.inherit(KeyGroups.ALL, false, (earlier, segments, groups) -> inherited.putAll(earlier));
            return inherited;
        });
        return new Started(checkpoints, new String(entries.getOrDefault(WORD, new byte[0]), UTF_8));
    }

    private StormTopology topology() {
        StormTopology topology = new StormTopology(new HashMap<>(), Map.of(), Map.of());
        return redrives ? new RedriveSpout(DiskStore.in(folder.toString())).addTo(topology) : topology;
    }

    private static String id(int run) {
        return "shop-" + run + "-" + (1_700_000_000 + run);
    }

    private void assertRefused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(StateException.class).hasMessageContaining(reason);
    }

    @Test
    void aRestartAndTheNextRunGoOnAndWhoeverWasReplacedCanWriteNoMore() throws IOException {
        Started first = start(1).save(WORD, "one");
        Started restarted = start(1);
        assertRefused(() -> first.save(WORD, "zombie"), "taken over");

        assertThat(start(2).word()).isEqualTo("one");
        assertRefused(() -> restarted.save(WORD, "zombie"), "taken over");
        assertRefused(() -> start(1), "replaced by " + id(2));
    }

    @Test
    void aRollbackReturnsToTheSavepointEvenAfterAFreshStart() throws IOException {
        start(1).save(WORD, "good");
        assertThat(start(2, Resumption.of(FRESH)).save(WORD, "bad").word()).isEmpty();

        assertThat(start(3, new Resumption(ROLL_BACK, Set.of(), id(1), true)).word())
                .isEqualTo("good");
    }

    @Test
    void stateIsCarriedFromABuildWithNoRedrivesAndRolledBackToIt() throws IOException {
        start(1).save(WORD, "before");
        redrives = true;
        Started upgraded = start(2);
        assertThat(upgraded.word()).isEqualTo("before");
        assertThat(upgraded.checkpoints().card().sibling(StreamNames.REDRIVE_SPOUT))
                .isPresent();
        upgraded.save(WORD, "after");

        redrives = false;
        assertThat(start(3, new Resumption(ROLL_BACK, Set.of(), id(1), true)).word())
                .isEqualTo("before");
        redrives = true;
        assertThat(start(4).word()).isEqualTo("before");
    }

    @Test
    void aRunWhoseSourcesHaveEndedLeavesNothingToCarry() throws IOException {
        start(1).save(WORD, "monday").save(Checkpoints.FINISHED, "1");
        topic = "another";

        assertThat(start(2).word()).isEmpty();
    }

    @Test
    void anEditThatStateCannotFollowLeavesTheRunningOneAlone() throws IOException {
        Started running = start(1).save(WORD, "one");
        topic = "refunds";

        assertRefused(() -> start(2), "its topic was orders and is now refunds. Submit with --fresh in");
        running.save(WORD, "two");
        assertThat(start(3, new Resumption(Resumption.Mode.CARRY, Set.of("in"), "", true))
                        .word())
                .isEmpty();
    }

    @Test
    void twoClustersThatShareAStoreShareNoState() throws IOException {
        Started here = start(1).save(WORD, "here");
        zooKeeper = "other.example.com";

        assertThat(start(2).word()).isEmpty();
        here.save(WORD, "still here");
    }

    @Test
    void noTaskStartsFromAStoreThatWasEmptied() throws IOException {
        start(1).save(WORD, "one");
        store = "empty";

        assertRefused(() -> start(1), "has lost checkpoints of in");
        assertRefused(() -> start(2, new Resumption(Resumption.Mode.CARRY, Set.of(), "", true)), "has nothing of");
    }

    @Test
    void noTaskStartsFromAnOlderCopyOfTheStore() throws IOException {
        Started task = start(1).save(WORD, "one");
        Path copy = Files.createDirectories(folder.resolve("backup"));
        for (Path file : files()) {
            Files.copy(file, copy.resolve(file.getFileName()));
        }
        task.save(WORD, "two");
        store = "backup";

        assertRefused(() -> start(1), "restored from an older copy");
    }

    @Test
    void onlyTheLatestRunAndItsSavepointStayInTheStore() throws IOException {
        start(1).save(WORD, "one");
        start(2);
        int ofTwoRuns = files().size();
        for (int run = 3; run < 9; run++) {
            assertThat(start(run).word()).isEqualTo("one");
        }

        assertThat(files()).hasSize(ofTwoRuns);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(store))) {
            return files.toList();
        }
    }
}
