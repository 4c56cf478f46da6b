package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.workflows.home.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleCopiesTest {
    @TempDir
    Path root;

    private Path drawing;

    @BeforeEach
    void install() throws IOException {
        Path sample = root.resolve("Program Files/samples/late");
        Files.writeString(Files.createDirectories(sample.resolve("tests")).resolve("in.csv"), "a\n");
        drawing = Files.writeString(sample.resolve("late.topology.yaml"), "shipped");
    }

    private Samples samples(boolean installed) {
        return new Samples(root.resolve("Program Files/samples"), root.resolve("home/samples"), installed);
    }

    @Test
    void anInstalledSampleIsCopiedOnceAndKeepsTheUsersChanges() throws IOException {
        Path own = samples(true).toWorkOn(drawing);
        assertThat(own).isEqualTo(root.resolve("home/samples/late/late.topology.yaml"));
        assertThat(own.resolveSibling("tests/in.csv")).hasContent("a");

        Files.writeString(own, "changed");
        assertThat(samples(true).toWorkOn(drawing)).hasContent("changed");
        Files.delete(own);
        assertThat(samples(true).toWorkOn(drawing)).hasContent("shipped");
        assertThat(root.resolve("home/samples").toFile().list()).containsExactly("late");
    }

    @Test
    void aClonesSampleAndAnyOtherFileStayInPlace() throws IOException {
        Path other = Files.writeString(root.resolve("other.topology.yaml"), "");
        assertThat(samples(false).toWorkOn(drawing)).isEqualTo(drawing);
        assertThat(samples(true).toWorkOn(other)).isEqualTo(other);
    }

    @Test
    void aCopyReplacesNothing() throws IOException {
        Path mine = Files.createDirectory(root.resolve("mine"));
        assertThatThrownBy(() -> samples(true).copy("late", mine)).hasMessageContaining("exists already");
        assertThat(mine).isEmptyDirectory();
    }
}
