package dev.isobar.model.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SamplesTest {
    @Test
    void noSampleGetsAWarning() throws IOException {
        List<Path> samples;
        try (Stream<Path> files = Files.walk(Path.of("../samples"), 2)) {
            samples = files.filter(TopologyFile::isOne).toList();
        }

        assertThat(samples).isNotEmpty();
        for (Path sample : samples) {
            assertThat(new Pipeline(TopologyFile.read(sample).topology()).problems())
                    .as(sample.toString())
                    .isEmpty();
        }
    }
}
