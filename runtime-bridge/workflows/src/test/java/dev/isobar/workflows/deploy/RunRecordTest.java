package dev.isobar.workflows.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.submit.Submission;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.state.BuildState;
import dev.isobar.workflows.state.EarlierRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunRecordTest {
    @TempDir
    Path folder;

    private RunRecord record() {
        return new RunRecord(new Home(folder.resolve("home")).submits("prod", "words"));
    }

    private void submit(String id, Optional<String> previous) throws IOException {
        Submission submission = new Submission(
                "words",
                Files.writeString(folder.resolve("new.jar"), "jar of " + id),
                new byte[] {1, 2},
                "{\"mine\":1,\"isobar.resume\":\"FRESH\"}",
                Map.of("isobar.secret.db", "hunter2"));
        record().storeBuild(id, StoredBuild.of(submission));
        record().save(EarlierRun.submitted(id, submission), previous);
    }

    private String previousOf(String running) throws Exception {
        return Rollback.previousOf(record(), Optional.of(running).filter(id -> !id.isEmpty()), "words");
    }

    @Test
    void theLastTwoBuildsAreKeptWholeWithNoSecretAndNoResumption() throws Exception {
        submit("words-1", Optional.empty());
        submit("../words-2", Optional.of("words-1"));
        submit("words-3", Optional.of("../words-2"));

        assertThat(record().build("words-1", "words")).isEmpty();
        StoredBuild kept = record().build(previousOf("words-3"), "words").orElseThrow();
        assertThat(kept.submission().jar()).hasContent("jar of ../words-2").startsWith(record().folder());
        assertThat(kept.submission().topology()).containsExactly(1, 2);
        assertThat(kept.submission().configJson()).isEqualTo("{\"mine\":1}");
        assertThat(kept.credentials()).containsExactly("isobar.secret.db");
        try (Stream<Path> files = Files.walk(record().folder())) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"));
        }
    }

    @Test
    void aMaskedMapIsLeftOutOfTheBuildAndComesBackAsAMap() throws Exception {
        Path jar = Files.writeString(folder.resolve("running.jar"), "jar");
        Submission running =
                new Submission("words", jar, new byte[0], "{}", Map.of()).withUnmasked("db", Map.of("pin", "hunter2"));

        StoredBuild stored = record().storeBuild("words-1", StoredBuild.retrieved(running));

        assertThat(stored.submission().configJson()).isEqualTo("{}");
        assertThat(stored.lacking()
                        .get(0)
                        .setIn(stored.submission(), running.given().get("db").orElseThrow())
                        .configJson())
                .isEqualTo("{\"db\":{\"pin\":\"hunter2\"}}");
    }

    @Test
    void aBuildThatAnEarlierIsobarStoredOpens() throws Exception {
        submit("words-1", Optional.empty());
        try (Stream<Path> files = Files.walk(record().folder())) {
            Files.writeString(
                    files.filter(file -> file.endsWith("build.json"))
                            .findFirst()
                            .orElseThrow(),
                    "{\"config\":\"{}\",\"credentials\":[]}");
        }

        assertThat(record().build("words-1", "words").orElseThrow().lacking()).isEmpty();
    }

    @Test
    void thereIsAWayBackOnlyFromTheRunThatWasRecordedAndOnlyOnce() throws Exception {
        assertThatThrownBy(() -> previousOf("words-1"))
                .hasMessageContaining("nothing of that name was submitted from here");
        submit("words-1", Optional.empty());
        submit("words-2", Optional.of("words-1"));

        assertThat(previousOf("")).as("after a kill").isEqualTo("words-1");
        assertThatThrownBy(() -> previousOf("words-7")).hasMessageContainingAll("words-7", "words-2");
        submit("words-3", Optional.empty());
        assertThatThrownBy(() -> previousOf("words-3")).hasMessageContaining("no earlier build");
    }

    @Test
    void theKillOfSomeoneElsesRunEndsTheWayBack() throws Exception {
        submit("words-1", Optional.empty());
        submit("words-2", Optional.of("words-1"));
        BuildState build = record().last().orElseThrow().build();

        record().update(new EarlierRun("words-2", build, EarlierRun.Completion.UNFINISHED, true));
        assertThat(record().previous()).hasValue("words-1");
        record().update(new EarlierRun("words-7", build, EarlierRun.Completion.UNFINISHED, true));
        assertThat(record().previous()).isEmpty();
    }

    @Test
    void aBuildFromAClusterNeedsTheSecretsThatItsComponentsSpellOut() {
        byte[] thrift = "\0\5${secret:db}\7${secret:api-key}${secret:db}".getBytes(UTF_8);

        assertThat(StoredBuild.retrieved(new Submission("words", folder, thrift, "{}", Map.of()))
                        .credentials())
                .containsExactly("isobar.secret.api-key", "isobar.secret.db");
    }
}
