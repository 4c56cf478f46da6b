package dev.isobar.components.format;

import static dev.isobar.components.testing.Given.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Secrets;
import dev.isobar.components.cell.Spelling;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvFormatTest {
    private final CsvFormat format = CsvFormat.of(
            ',',
            Field.of("name", "string"),
            Field.of("note", "string?"),
            Field.of("price", "decimal?"),
            Field.of("tags", "list<long>?"));
    private final TextDecoder decoder = format.decoder(Secrets.NONE);

    @Test
    void anEmptyCellIsNullAndAQuotedOneIsText() throws Exception {
        assertThat(decoder.decode(",,,")).containsExactly("", null, null, null);
        assertThat(decoder.decode("\uFEFF a ,\"\", 1.50 ,\"[1,2]\"\r\n"))
                .containsExactly("a", "", new BigDecimal("1.50"), List.of(1L, 2L));
    }

    @Test
    void aFieldIsReadAsItsSpellingSays() throws Exception {
        CsvFormat german =
                CsvFormat.of(';', Field.of("price", "decimal")).spelled("price", Spelling.STANDARD.as("comma"));

        assertThat(german.decoder(Secrets.NONE).decode("1,250")).containsExactly(new BigDecimal("1.250"));
    }

    @Test
    void aMessageThatIsNotOneRecordOfTheFieldsIsRejected() {
        assertThatThrownBy(() -> decoder.decode("a,b")).hasMessageContaining("cells is 2");
        assertThatThrownBy(() -> decoder.decode("a,,,\nb,,,")).hasMessageContaining("2 CSV records");
        assertThatThrownBy(() -> decoder.decode("\"a,,,")).hasMessageContaining("a quote is not closed");
        assertThatThrownBy(() -> decoder.decode("a,,,\"[1,true]\"")).hasMessageStartingWith("tags[1]: ");
    }

    @Test
    void cellsAreWrittenInTheOrderOfTheFields() throws Exception {
        assertThat(format.encoder(Secrets.NONE)
                        .encode(row("tags price note name", List.of(1L, 2L), new BigDecimal("1E-7"), null, "12\"")))
                .asString(UTF_8)
                .isEqualTo("\"12\"\"\",,0.0000001,\"[1,2]\"");
    }
}
