package dev.isobar.compiler.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionsTest {
    private static final Schema SCOPE =
            Schema.of(Field.of("delay", Type.LONG), Field.of("origin", Type.STRING), Field.of("date", Type.TIMESTAMP));

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            1 < DE # delay
            origin.isB # isBlank()
            origin.substring(Math.abs(1)).trim().ends # endsWith(String)
            date.getEpoch # getEpochSecond()
            Duration.ofMinutes(delay).toHoursP # toHoursPart()
            "a".isE # isEmpty()
            delay. #
            origin == "de #
            """)
    void offersWhatFitsBeforeTheCaret(String text, String label) {
        assertThat(Completions.at(text + " > 0", text.length(), SCOPE))
                .extracting(Completions.Completion::label)
                .isEqualTo(Stream.ofNullable(label).toList());
    }
}
