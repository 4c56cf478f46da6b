package dev.isobar.components.csv;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Bytes;
import dev.isobar.components.service.WrittenRows;
import dev.isobar.components.testing.Given;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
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

    @Test
    void numbersAreWrittenInPlainDigitsAndOtherTypesAsTheirText() {
        assertThat(CsvSink.record(Stream.of(
                        12345678.9,
                        0.0005,
                        new BigDecimal("1E-7"),
                        LocalDate.of(2024, 3, 31),
                        Bytes.fromBase64("+/8="),
                        List.of(row("sku", "a")))))
                .isEqualTo("12345678.9,0.0005,0.0000001,\"2024-03-31\",\"+/8=\",\"[{\"\"sku\"\":\"\"a\"\"}]\"\r\n");
    }

    @Test
    void theLastWholeRecordsAreReadBack(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("out.csv");
        CsvSink sink = new CsvSink(file.toString(), List.of("text", "n"), true);
        write(sink, row("text n", "first", 1L), row("text n", "a,\"é\"\r\nb", null), row("text n", "", 3L));
        Files.writeString(file, "\"half\nwritten", StandardOpenOption.APPEND);

        assertThat(Given.readBack(sink, 2))
                .isEqualTo(new WrittenRows(
                        List.of("{\"text\":\"a,\\\"é\\\"\\r\\nb\",\"n\":null}", "{\"text\":\"\",\"n\":\"3\"}"),
                        "The last 2 of 3 rows."));
        assertThat(Given.readBack(sink, 3).extent()).isEqualTo("The file has 3 rows.");
    }
}
