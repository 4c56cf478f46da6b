package dev.isobar.engine.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ArgumentsTest {
    @Test
    void aNameMayComeBeforeTheParameters() {
        Arguments given = Arguments.parse("usual", "other", "url=jdbc:h2:x;a=b", "rate=2.5");

        assertThat(given.name()).isEqualTo("other");
        assertThat(given.text("url", "")).isEqualTo("jdbc:h2:x;a=b");
        assertThat(given.decimal("rate", 1)).isEqualTo(2.5);
        assertThat(given.whole("records", 7)).isEqualTo(7);
        assertThat(Arguments.parse("usual", "a=").name()).isEqualTo("usual");
    }

    @Test
    void whatCannotBeMeantIsRefusedByName() {
        Arguments given = Arguments.parse("usual", "rate=fast");

        assertThatThrownBy(() -> given.allowing("input")).hasMessageContainingAll("rate cannot be set", "input");
        assertThatThrownBy(() -> given.decimal("rate", 1)).hasMessageContainingAll("rate must be a number", "fast");
        assertThatThrownBy(() -> given.flag("rate", true)).hasMessageContaining("true or false");
        assertThatThrownBy(() -> Arguments.parse("usual", "my topology")).hasMessageContaining("out of place");
        assertThatThrownBy(() -> Launch.path("jdbc:postgresql://db/shop")).hasMessageContaining("given an address");
        assertThatThrownBy(() -> Launch.secrets("not-set")).hasMessageContaining("ISOBAR_SECRET_NOT_SET");
    }
}
