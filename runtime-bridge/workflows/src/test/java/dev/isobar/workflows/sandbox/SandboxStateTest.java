package dev.isobar.workflows.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.workflows.state.BuildState;
import dev.isobar.workflows.state.EarlierRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxStateTest {
    @TempDir
    Path folder;

    private SandboxState isobar() {
        return new SandboxState(folder.resolve("state"));
    }

    private static Map<String, String> ran(SandboxState.Slot slot, Instant at) throws IOException {
        slot.record()
                .save(
                        new EarlierRun(
                                "run",
                                new BuildState(Optional.empty(), List.of()),
                                EarlierRun.Completion.UNFINISHED,
                                false),
                        Optional.empty());
        Files.setLastModifiedTime(slot.record().folder().resolve("record.json"), FileTime.from(at));
        return slot.config();
    }

    @Test
    void twoIsobarsAndTwoProjectsShareNothingAndTheLaterRunIsContinued() throws Exception {
        Map<String, String> later;
        try (SandboxState.Slot first = isobar().takeAny(folder, "words");
                SandboxState.Slot second = isobar().takeAny(folder, "words");
                SandboxState.Slot other = isobar().takeAny(folder.resolve("other"), "words")) {
            later = ran(second, Instant.ofEpochSecond(2));
            assertThat(Stream.of(ran(first, Instant.ofEpochSecond(1)), later, other.config())
                            .flatMap(config -> config.values().stream()))
                    .doesNotHaveDuplicates();
            assertThatThrownBy(() -> isobar().takeLast(folder, "words"))
                    .hasMessageContaining("Another Isobar is running");
        }

        try (SandboxState.Slot continued = isobar().takeLast(folder, "words")) {
            assertThat(continued.config()).isEqualTo(later);
        }
        assertThatThrownBy(() -> isobar().takeLast(folder, "numbers")).hasMessageContaining("no earlier run");
    }

    @Test
    void oldStateIsRemovedUnlessItIsInUse() throws Exception {
        Instant now = Instant.parse("2030-06-01T00:00:00Z");
        Map<String, String> old;
        Map<String, String> recent;
        try (SandboxState.Slot a = isobar().takeAny(folder, "old");
                SandboxState.Slot b = isobar().takeAny(folder, "recent")) {
            old = ran(a, now.minus(Duration.ofDays(31)));
            recent = ran(b, now.minus(Duration.ofDays(29)));
        }
        try (SandboxState.Slot running = isobar().takeAny(folder, "running")) {
            Map<String, String> inUse = ran(running, now.minus(Duration.ofDays(31)));

            isobar().prune(now);

            assertThat(Stream.of(old, recent, inUse)
                            .map(config -> Files.exists(Path.of(config.get(ConfigKeys.STATE_DIR)))))
                    .containsExactly(false, true, true);
        }
    }
}
