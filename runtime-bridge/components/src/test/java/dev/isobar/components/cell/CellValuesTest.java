package dev.isobar.components.cell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellValuesTest {
    private static String read(Type type, String text, Spelling spelling) {
        try {
            return ValueText.of(CellValues.read(type, new Cell(text, Cell.Kind.UNTYPED), spelling));
        } catch (BadValueException e) {
            return "rejected: " + e.getMessage();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timestamp | 1711893900.123            |                     | 2024-03-31T14:05:00.123Z
            timestamp | 1711893900123456          |                     | 2024-03-31T14:05:00.123456Z
            timestamp | -1.5                      | seconds             | 1969-12-31T23:59:58.500Z
            timestamp | 20240331                  |                     | 2024-03-31T00:00:00Z
            timestamp | 20240331                  | seconds             | 1970-08-23T06:18:51Z
            date      | 20240331                  |                     | 2024-03-31
            date      | 2024-03                   |                     | 2024-03-01
            date      | 2024-03-31 00:00:00+02:00 |                     | 2024-03-31
            timestamp | Mon Aug  8 10:01:37 2022  |                     | 2022-08-08T10:01:37Z
            timestamp | Mon, 08 Aug 2022 10:01:37 +0200 |               | 2022-08-08T08:01:37Z
            timestamp | 08/Aug/2022:10:01:37 -0700 |                    | 2022-08-08T17:01:37Z
            timestamp | 31/03/24 2:05 pm          | dd/MM/yy h:mm a     | 2024-03-31T14:05:00Z
            decimal   | 1.234,50                  | comma               | 1234.50
            decimal   | 12,34,567.10              | point               | 1234567.10
            decimal   | 1.5E3                     | point               | 1500
            bytes     | +/8=                      |                     | +/8=
            """)
    void aCellIsRead(String type, String text, String convention, String expected) {
        assertThat(read(Type.of(type), text, Spelling.AUTO.as(convention == null ? "" : convention)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timestamp | 45382            |          | does not show what it counts
            timestamp | 1711893900123    | seconds  | not a time in seconds
            timestamp | 9.9e99           | seconds  | not a time in seconds
            timestamp | 30/02/24         | dd/MM/yy | that exists in the pattern dd/MM/yy
            timestamp | 03/31/2024       | day-first | with the day first
            timestamp | Tue Aug  8 10:01:37 2022 |  | that exists
            date      | 2024-03-31 14:05 |          | has a time of day
            decimal   | 1,5              | point    | with a decimal point
            decimal   | $5               | point    | currency sign
            decimal   | 1e9999           | point    | 100 digits
            bytes     | no way           |          | not Base64
            """)
    void aCellIsRejectedWithTheCause(String type, String text, String convention, String cause) {
        assertThat(read(Type.of(type), text, Spelling.AUTO.as(convention == null ? "" : convention)))
                .startsWith("rejected")
                .contains(cause);
    }

    @Test
    void aTimeWithNoOffsetIsInTheStatedZoneUnlessItsClocksChangeThen() {
        Spelling berlin = Spelling.AUTO.zone("Europe/Berlin");

        assertThat(read(Type.TIMESTAMP, "2024-07-01 12:00", berlin)).isEqualTo("2024-07-01T10:00:00Z");
        assertThat(read(Type.TIMESTAMP, "2024-07-01 12:00Z", berlin)).isEqualTo("2024-07-01T12:00:00Z");
        assertThat(read(Type.TIMESTAMP, "1711893900", berlin)).isEqualTo("2024-03-31T14:05:00Z");
        assertThat(read(Type.TIMESTAMP, "2024-03-31 02:30", berlin)).contains("does not exist in Europe/Berlin");
        assertThat(read(Type.TIMESTAMP, "2024-10-27 02:30", berlin)).contains("occurs twice in Europe/Berlin");
    }

    @Test
    void aSyslogThatRunsOverNewYearGetsBothYears() {
        Spelling syslog = Spelling.AUTO.as("MMM d HH:mm:ss").until("2025-01-02");

        assertThat(read(Type.TIMESTAMP, "Dec 31 23:59:59", syslog)).isEqualTo("2024-12-31T23:59:59Z");
        assertThat(read(Type.TIMESTAMP, "Jan  1 09:19:12", syslog)).isEqualTo("2025-01-01T09:19:12Z");
    }

    /** A small z takes the general way. */
    @Property(seed = "8", tries = 300)
    void theQuickWayToReadUtcGivesWhatTheGeneralWayGives(@ForAll long seed) {
        Random random = new Random(seed);
        String time = "%04d-%02d-%02dT%02d:%02d:%02d%s"
                .formatted(
                        random.nextInt(10_000),
                        random.nextInt(14),
                        random.nextInt(33),
                        random.nextInt(26),
                        random.nextInt(62),
                        random.nextInt(62),
                        ".0987654321".substring(0, random.nextInt(12)));

        assertThat(read(Type.TIMESTAMP, time + "Z", Spelling.STANDARD))
                .isEqualTo(read(Type.TIMESTAMP, time + "z", Spelling.STANDARD).replace("z\"", "Z\""));
    }
}
