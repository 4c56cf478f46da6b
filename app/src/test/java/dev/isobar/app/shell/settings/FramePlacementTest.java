package dev.isobar.app.shell.settings;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;

class FramePlacementTest {
    private static final Rectangle2D SCREEN = new Rectangle2D(0, 30, 1440, 870);

    @Test
    void aFrameThatFitsStays() {
        Rectangle2D frame = new Rectangle2D(100, 100, 1000, 700);
        assertThat(FramePlacement.within(SCREEN, frame)).isEqualTo(frame);
    }

    @Test
    void aFrameFromALargerScreenShrinksAndMovesIn() {
        assertThat(FramePlacement.within(SCREEN, new Rectangle2D(900, 0, 1000, 1200)))
                .isEqualTo(new Rectangle2D(440, 30, 1000, 870));
    }

    @Test
    void aTinyFrameGrows() {
        assertThat(FramePlacement.within(SCREEN, new Rectangle2D(10, 40, 200, 200)))
                .isEqualTo(new Rectangle2D(10, 40, 480, 480));
    }
}
