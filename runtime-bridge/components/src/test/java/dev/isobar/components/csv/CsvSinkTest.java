package dev.isobar.components.csv;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvSinkTest {
    @Test
    void aRestartAddsNoSecondHeaderAndNoTextBecomesAFormula(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("out.csv");
        CsvSink sink = new CsvSink(file.toString(), List.of("text", "n"), true);
        write(sink, row("text n", "=1+1", -1L), row("text n", " @SUM(A1)", null));
        write(sink, row("text n", "a;=1,\"é\"\n", 0.5));
        assertThat(file)
                .content(UTF_8)
                .isEqualTo("text,n\r\n\"'=1+1\",-1\r\n\"' @SUM(A1)\",\r\n\"a;=1,\"\"é\"\"\n\",0.5\r\n");
    }
}
