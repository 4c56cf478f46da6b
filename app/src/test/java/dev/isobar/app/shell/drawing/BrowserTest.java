package dev.isobar.app.shell.drawing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class BrowserTest {
    @Test
    void anOpenerThatFailsOrIsMissingIsNamed() throws Exception {
        assertThatThrownBy(() -> Browser.run(List.of("false")))
                .hasMessage("false found no browser, and ended with status 1");
        assertThatThrownBy(() -> Browser.run(List.of("isobar-no-such-opener")))
                .hasMessageContaining("isobar-no-such-opener");
        assertThat(Browser.run(List.of("true")).exitValue()).isZero();
    }
}
