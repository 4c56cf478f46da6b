package dev.isobar.model.declaration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.model.declaration.Argument.Entries;
import dev.isobar.model.declaration.Argument.Entry;
import dev.isobar.model.declaration.Argument.Items;
import dev.isobar.model.declaration.Argument.Quoted;
import dev.isobar.model.declaration.Argument.Reference;
import dev.isobar.model.declaration.Argument.Several;
import dev.isobar.model.declaration.Argument.Word;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentTest {
    @Test
    void plainTextNeedsNoQuotesWhateverItHolds() {
        assertThat(Argument.parse(" jdbc:h2:mem:a, [b] ")).isEqualTo(new Word("jdbc:h2:mem:a, [b]"));
    }

    @Test
    void bracketsNest() {
        assertThat(Argument.parse("(@hosts, [zk:2181, \"a, b\"], {${key}: ${secret:x}})"))
                .isEqualTo(new Several(List.of(
                        new Reference("hosts"),
                        new Items(List.of(new Word("zk:2181"), new Quoted("a, b"))),
                        new Entries(List.of(new Entry(new Word("${key}"), new Word("${secret:x}")))))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[a, b | A ] is missing",
                "[a,,b] | A value is missing",
                "\"a\" b | Nothing can follow",
                "{a} | A : is missing",
                "\"C:\\dir\" | backslash"
            })
    void aFaultIsNamed(String text, String fault) {
        assertThatThrownBy(() -> Argument.parse(text)).hasMessageContaining(fault);
    }

    @Test
    void nestingHasALimit() {
        assertThatThrownBy(() -> Argument.parse("[".repeat(100_000))).hasMessageContaining("more than 20 deep");
    }

    @net.jqwik.api.Property(seed = "1", tries = 300)
    void aParametersValueStaysOnePieceOfText(@ForAll String value) {
        Argument filled =
                Argument.parse(Argument.parse("[${x}]").mapText(text -> value).spelling());
        assertThat(((Items) filled).items())
                .singleElement()
                .extracting(Argument::plain)
                .isEqualTo(Optional.of(value));
    }
}
