package dev.isobar.compiler.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionsTest {
    private static final Schema SCOPE = Schema.of(
            Field.of("delay", Type.LONG),
            Field.of("origin", Type.STRING),
            Field.of("date", Type.TIMESTAMP),
            Field.of("due", Type.DATE),
            Field.of("customer", "record<country: string, address: record<city: string>?>"),
            Field.of("items", "list<record<sku: string, price: decimal>>"));

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            1 < DEL # delay
            customer.cou # country
            customer.address. # city
            customer.address.city.isB # isBlank()
            customer.get #
            items.get(0).pr # price
            items.get(0).price.sign # signum()
            items.stream().filter(item -> item.sku.isEmpty()).map(line -> 2 * line.pr # price
            items.stream().findFirst().orElseThrow().sk # sku
            items.stream().map(item -> item.sku).findFirst().get().sk #
            due.getDayOfW # getDayOfWeek()
            round(delay, 2).sign # signum()
            1 + deci # decimal(number or text)
            RoundingMode.HALF_E # HALF_EVEN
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
