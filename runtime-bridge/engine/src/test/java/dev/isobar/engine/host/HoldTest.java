package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HoldTest {
    private final Hold hold = new Hold(1_000);

    @Test
    void theFloorStaysUntilTheRecordThatEndedTheWaitIsAcked() {
        hold.change(true, 10, 12);
        assertThat(hold.floor(400, 500)).hasValue(10);

        hold.change(false, 400, 501);
        assertThat(hold.floor(500, 600)).hasValue(10);
        assertThat(hold.floor(501, 600)).isEmpty();
    }

    @Test
    void aPartThatNeverComesIsGivenUp() {
        hold.change(true, 10, 12);

        assertThat(hold.floor(900, 1_010)).isEmpty();
    }
}
