package dev.isobar.cluster.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.OptionalInt;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompatibilityTest {
    @TempDir
    Path folder;

    private Path jarWith(String entry, int javaRelease) throws IOException {
        Path jar = Files.createTempFile(folder, "topology", ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry(entry));
            out.write(ByteBuffer.allocate(8)
                    .putInt(0xCAFEBABE)
                    .putInt(44 + javaRelease)
                    .array());
        }
        return jar;
    }

    private static WorkerPlatform workers(String storm, int stated) {
        return WorkerPlatform.of(StormVersion.parse(storm), stated, OptionalInt.empty());
    }

    @Test
    void refusesAClassTooNewForTheWorkers() throws Exception {
        Path jar = jarWith("a/Bolt.class", 21);

        assertThatThrownBy(() -> Compatibility.check(jar, "n1:6627", workers("2.8.3", 17)))
                .hasMessageContainingAll("a/Bolt.class", "needs Java 21", "have Java 17");
        Compatibility.check(jar, "n1:6627", workers("2.8.8", 21));
        Compatibility.check(jarWith("META-INF/versions/21/a/Bolt.class", 21), "n1:6627", workers("2.8.0", 17));
    }

    @Test
    void saysWhatToDoAboutWorkersOnAnOlderJavaThanIsobars() throws Exception {
        WorkerPlatform workers = WorkerPlatform.of(StormVersion.parse("2.6.4"), 17, OptionalInt.of(11));

        assertThatThrownBy(() -> Compatibility.check(jarWith("a/Bolt.class", 17), "n1:6627", workers))
                .hasMessageContainingAll("needs Java 17", "shows Java 11", "start the supervisors");
        Compatibility.check(jarWith("a/Bolt.class", 11), "n1:6627", workers);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.2.4", "2.3.1"})
    void refusesAStormThatIsTooOld(String version) {
        assertThatThrownBy(() -> Compatibility.checkStorm("n1:6627", version))
                .hasMessageContainingAll("n1:6627", version, "and later");
    }

    @Test
    void submitsOnlyUnderSafeNamesAndNeverPrintsCredentials() {
        Submission submission = new Submission("counts", folder, new byte[0], "{}", Map.of("key", "hunter2"));

        assertThat(submission
                        .withTimestamp(Instant.parse("2026-01-02T03:04:05Z"))
                        .name())
                .isEqualTo("counts-20260102-030405");
        assertThat(submission.toString()).doesNotContain("hunter2");
        assertThatThrownBy(() -> new Submission("my topology", folder, new byte[0], "{}", Map.of()))
                .hasMessageContaining("cannot name");
    }
}
