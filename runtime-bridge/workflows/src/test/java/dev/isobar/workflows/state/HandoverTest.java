package dev.isobar.workflows.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.deployment.Manifest.Card;
import dev.isobar.engine.deployment.Manifest.Role;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.Resumption.Mode;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HandoverTest {
    private static final String DRAWING = """
            isobar: 1
            components:
              in: {type: generator, properties: {fields: [{name: word, kind: text, values: a}]}}
              count: {type: count, inputs: [{from: in}], properties: {key: [word]}}
              totals: {type: sql-sink, inputs: [{from: count}], properties: {database: 'jdbc:postgresql://db/x', table: t, key: [word]}}
              seen: {type: sql-sink, inputs: [{from: in}], properties: {database: 'jdbc:postgresql://db/x', table: s, key: [word]}}
            """;
    private static final BuildState BY_WORD = build("redis://a", "count", "word");
    private static final BuildState BY_USER = build("redis://a", "count", "user");
    private static final BuildState OF_0_1_0 = BuildState.of(new TopologyConfig(Map.of("isobar.plan", """
            {"cards": [{"id": "in", "host": "in", "type": "generator"}, {"id": "count", "host": "count", "type": "count"}]}""")));

    private static BuildState build(String store, String counter, String key) {
        return new BuildState(
                Optional.of(new Manifest(
                        store,
                        List.of(
                                new Card("in", "1", Role.SOURCE, Map.of("type", "generator"), List.of()),
                                new Card(counter, "2", Role.STATEFUL, Map.of("key", key), List.of("in"))))),
                List.of());
    }

    private static Handover from(EarlierRun earlier, boolean running, BuildState next) throws IOException {
        Topology drawing =
                TopologyFile.parse(Path.of("words.topology.yaml"), DRAWING).topology();
        return new Handover(
                Optional.of(earlier),
                running,
                next,
                Optional.of(Checker.check(drawing, Bindings.defaults(Path.of("")))));
    }

    private static Handover replacing(BuildState running, BuildState next) throws IOException {
        return from(new EarlierRun("words-1", running, EarlierRun.Completion.UNFINISHED, true), true, next);
    }

    @Test
    void aRenameIsCarriedAndTheWorkersAreToldToExpectState() throws IOException {
        Handover handover = replacing(BY_WORD, build("redis://a", "tally", "word"));

        assertThat(handover.obstacles()).isEmpty();
        assertThat(handover.cautions(StartMode.CARRY)).isEmpty();
        assertThat(handover.allows(StartMode.CARRY)).isTrue();
        assertThat(handover.resumption(StartMode.CARRY)).isEqualTo(new Resumption(Mode.CARRY, Set.of(), "", true));
    }

    @Test
    void aChangedKeyNeedsThatCardOrAllToStartFresh() throws IOException {
        Handover handover = replacing(BY_WORD, BY_USER);
        StartMode butCount = StartMode.carryingAllBut(List.of("count"));

        assertThat(handover.obstacles())
                .containsExactly("The state of count cannot be carried: its key was word and is now user.");
        assertThat(handover.leastLossyStart()).isEqualTo(butCount);
        assertThat(Stream.of(StartMode.CARRY, StartMode.FLUSH, StartMode.carryingAllBut(List.of("in"))))
                .noneMatch(handover::allows);
        assertThat(Stream.of(butCount, StartMode.FRESH, StartMode.REREAD)).allMatch(handover::allows);
        assertThat(handover.cautions(butCount))
                .containsExactly("Totals that start again from nothing overwrite the rows in totals (by word).");
        assertThat(handover.resumption(butCount)).isEqualTo(new Resumption(Mode.CARRY, Set.of("count"), "", true));
        assertThat(handover.resumption(StartMode.REREAD)).isEqualTo(Resumption.of(Mode.REREAD));
    }

    @Test
    void anotherStoreOrARunOf010NeedsEveryCardToStartFresh() throws IOException {
        Handover moved = replacing(BY_WORD, build("redis://b", "count", "word"));
        Handover upgraded = replacing(OF_0_1_0, BY_WORD);
        Handover downgraded = replacing(BY_WORD, OF_0_1_0);

        assertThat(moved.obstacles()).singleElement().asString().contains("in and count", "redis://a", "redis://b");
        assertThat(upgraded.obstacles())
                .containsExactly("The state of count cannot be carried: that run was built by Isobar 0.1.0.");
        for (Handover handover : List.of(moved, upgraded, downgraded)) {
            assertThat(handover.allows(StartMode.carryingAllBut(List.of("count"))))
                    .isFalse();
            assertThat(handover.leastLossyStart()).isEqualTo(StartMode.FRESH);
            assertThat(handover.cautions(StartMode.FRESH))
                    .singleElement()
                    .asString()
                    .contains("totals (by word)");
        }
        StartMode everyCard = StartMode.carryingAllBut(List.of("in", "count"));
        assertThat(moved.allows(everyCard)).isTrue();
        assertThat(moved.resumption(everyCard)).isEqualTo(Resumption.of(Mode.FRESH));
    }

    @Test
    void aRunWhoseSourcesHaveEndedLeavesNoQuestion() throws IOException {
        EarlierRun ended = new EarlierRun("words-1", BY_WORD, EarlierRun.Completion.ENDED, true);

        assertThat(from(ended, true, BY_USER).hasChoice()).isFalse();
        assertThat(from(ended, true, BY_USER).allows(StartMode.CARRY)).isTrue();
        assertThat(from(ended, true, BY_USER).resumption(StartMode.CARRY)).isEqualTo(Resumption.of(Mode.FRESH));
    }

    @Test
    void whatIsOnlyRememberedNeverThrowsAwayTheStateOfSomeoneElsesRun() throws IOException {
        assertThat(from(new EarlierRun("words-1", BY_WORD, EarlierRun.Completion.ENDED, true), false, BY_USER)
                        .resumption(StartMode.CARRY))
                .isEqualTo(Resumption.USUAL);
        assertThat(new Handover(Optional.empty(), false, BY_WORD, Optional.empty()).resumption(StartMode.CARRY))
                .isEqualTo(Resumption.USUAL);
    }

    @Test
    void aFreshSourceUnderCarriedStateAndADroppedCardAreToldOf() throws IOException {
        BuildState sourceAlone = new BuildState(
                BY_WORD.manifest()
                        .map(whole -> new Manifest(whole.store(), whole.cards().subList(0, 1))),
                List.of());

        assertThat(replacing(BY_WORD, BY_WORD).cautions(StartMode.carryingAllBut(List.of("in"))))
                .containsExactly("count keeps its state, and takes whatever in reads again as new.");
        assertThat(replacing(BY_WORD, sourceAlone).cautions(StartMode.CARRY))
                .singleElement()
                .asString()
                .contains("count is dropped");
    }

    @Test
    void anUnknownCardIsAFault() throws IOException {
        assertThat(replacing(BY_WORD, BY_WORD).faultIn(StartMode.carryingAllBut(List.of("cuont"))))
                .hasValue("\"cuont\" is not a card that has state. Those are: in, count.");
    }

    @Test
    void theKeysOfOneSubmitNeverReachTheNext() {
        Submission plain = new Submission("words", Path.of("words.jar"), new byte[0], "{\"mine\": [1]}", Map.of());
        Submission built = plain.withConfig(
                Set.of(), Map.of(Manifest.KEY, BY_WORD.manifest().orElseThrow().text()));
        Submission first = Handover.resuming(built, new Resumption(Mode.ROLL_BACK, Set.of("count"), "words-1", true));

        assertThat(first.given().values()).containsKeys(Resumption.KEYS.toArray(String[]::new));
        assertThat(Handover.resuming(first, Resumption.USUAL).given())
                .isEqualTo(Handover.resuming(built, Resumption.USUAL).given());
        assertThat(Handover.resuming(plain, Resumption.USUAL).given().values()).isEqualTo(Map.of("mine", "[1]"));
    }

    @Test
    void afterAFlushOnlyAFreshStartOrAnotherFlushIsAllowed() throws IOException {
        ComponentReading spout = new ComponentReading(
                "in",
                ComponentKind.SPOUT,
                1,
                1,
                Counts.UNKNOWN,
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                OptionalLong.empty(),
                true);
        Function<Mode, EarlierRun> ended = mode -> EarlierRun.of(new TopologyReading(
                new TopologySummary("words-1", "words", TopologyStatus.ACTIVE, Duration.ZERO, 1, 1, 1),
                Instant.EPOCH,
                new TopologyConfig(Map.of(
                        ConfigKeys.RESUME,
                        mode.name(),
                        Manifest.KEY,
                        BY_WORD.manifest().orElseThrow().text())),
                List.of(spout),
                List.of(),
                List.of()));

        assertThat(ended.apply(Mode.CARRY).ended()).isTrue();
        Handover flushed = from(ended.apply(Mode.FLUSH), false, BY_WORD);
        assertThat(Stream.of(StartMode.CARRY, StartMode.FLUSH, StartMode.FRESH).map(flushed::allows))
                .containsExactly(false, true, true);
        assertThat(flushed.obstacles()).singleElement().asString().contains("flushed");
    }
}
