package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaneFoldingTest {
    @ParameterizedTest
    @CsvSource({"false, true, true", "false, false, false", "true, true, true", "true, false, true"})
    void aRunLeavesAPaneAsTheUserHadIt(boolean before, boolean mayFold, boolean whileLive) {
        BooleanProperty folded = new SimpleBooleanProperty(before);
        PaneFolding.Rule rule = new PaneFolding.Rule(folded, new SimpleBooleanProperty(true), () -> mayFold);

        rule.apply(true);
        assertThat(folded.get()).isEqualTo(whileLive);
        rule.apply(false);
        assertThat(folded.get()).isEqualTo(before);
    }
}
