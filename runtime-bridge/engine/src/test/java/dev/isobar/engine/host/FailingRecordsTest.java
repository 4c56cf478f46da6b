package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Origin;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FailingRecordsTest {
    private long seconds;
    private final FailingRecords failing = new FailingRecords(() -> seconds * 1_000_000_000);

    private static RecordId record(long position) {
        return new RecordId(new Origin("in", position), 1, position, 0, null);
    }

    private void replay(int records, int forSeconds, boolean othersSucceed) {
        for (long end = seconds + forSeconds; seconds < end; seconds += 2) {
            LongStream.range(0, records).forEach(position -> failing.failed(record(position), () -> "KeyError"));
            if (othersSucceed) {
                failing.succeeded(record(1_000 + seconds));
            }
        }
    }

    @Test
    void aRecordThatKeepsFailingAmidSuccessesIsPoisonUntilItSucceeds() {
        replay(1, 10, true);
        assertThat(failing.report().poison()).isNull();

        replay(1, 6, true);
        assertThat(failing.report().poison()).isEqualTo("KeyError");

        failing.succeeded(record(0));
        assertThat(failing.report().poison()).isNull();
    }

    @Test
    void itIsNoLongerPoisonOnceItStopsComing() {
        replay(1, 20, true);
        seconds += 10;

        assertThat(failing.report().poison()).isNull();
    }

    @Test
    void anOutageAndAFloodOfFailuresAreNoPoison() {
        replay(1, 60, false);
        assertThat(failing.report().poison()).isNull();

        replay(500, 60, true);
        assertThat(failing.report().poison()).isNull();
    }
}
