package dev.isobar.benchmarks.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputTest {
    @TempDir
    Path folder;

    @Test
    void tasksReadEachRecordOnceAndEndTogether() throws IOException {
        Scoreboard board = Scoreboard.create(folder.resolve("board"), new Visits(1));
        Scoreboard side = Scoreboard.open(folder.resolve("board").toString());
        Scoreboard.Cursor even = side.cursor(Job.RUNNING_COUNT, 0, 0, 2);
        Scoreboard.Cursor odd = side.cursor(Job.RUNNING_COUNT, 0, 1, 2);

        List<Long> read = new ArrayList<>(available(even));
        long end = board.endInput();
        read.addAll(available(odd));
        read.addAll(available(even));

        assertThat(end).isGreaterThan(Scoreboard.MAX_LEAD);
        assertThat(read.stream().sorted().toList())
                .isEqualTo(LongStream.range(0, end).boxed().toList());
        assertThat(List.of(even.next(), odd.next())).containsOnly(Scoreboard.Cursor.END);
    }

    @Test
    void aStreamWaitsForTheOtherToCatchUp() throws IOException {
        Scoreboard board = Scoreboard.create(folder.resolve("board"), new Visits(1));
        Scoreboard.Cursor orders = board.cursor(Job.WINDOWED_JOIN, Orders.STREAM, 0, 1);
        Scoreboard.Cursor payments = board.cursor(Job.WINDOWED_JOIN, Payments.STREAM, 0, 1);

        int lead = available(orders).size();
        assertThat(lead).isBetween(Scoreboard.MAX_LEAD, 2 * Scoreboard.MAX_LEAD);
        assertThat(orders.next()).isEqualTo(Scoreboard.Cursor.WAIT);

        available(payments);
        assertThat(orders.next()).isEqualTo(lead);
    }

    @Test
    void aSourceReadsOnlyWhatIsReleased() throws IOException {
        Scoreboard board = Scoreboard.create(folder.resolve("board"), new Visits(1));
        Scoreboard.Cursor cursor = board.cursor(Job.RUNNING_COUNT, 0, 0, 1);

        board.release(2);
        assertThat(available(cursor)).containsExactly(0L, 1L);
        board.release(3);
        assertThat(available(cursor)).containsExactly(2L);
    }

    @Test
    void eachAdEventHasATimeOfItsOwn() throws IOException {
        AdEvents events = new AdEvents();
        ObjectMapper json = new ObjectMapper();
        for (long number = 59_000; number < 61_000; number++) {
            JsonNode event = json.readTree(events.json(number));
            assertThat(Instant.parse(event.get("event_time").textValue()))
                    .isEqualTo(Instant.parse("2025-01-01T00:00:00Z").plusMillis(number));
        }
    }

    private static List<Long> available(Scoreboard.Cursor cursor) {
        return Stream.generate(cursor::next).takeWhile(number -> number >= 0).toList();
    }
}
