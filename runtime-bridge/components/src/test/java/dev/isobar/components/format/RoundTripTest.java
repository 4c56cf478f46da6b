package dev.isobar.components.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.components.testing.RandomValues;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Any value of any type comes back equal, down to a decimal's scale, or is one of the few that are rejected. */
class RoundTripTest {
    @Property(seed = "15", tries = 300)
    void json(@ForAll long seed) throws IOException {
        RandomValues random = new RandomValues(seed);
        roundTrip(new JsonFormat(random.fields(3), Map.of(), Map.of()), random, row -> false);
    }

    @Property(seed = "15", tries = 300)
    void csv(@ForAll long seed) throws IOException {
        RandomValues random = new RandomValues(seed);
        roundTrip(
                new CsvFormat(",;\t|".charAt(Math.floorMod(seed, 4)), random.fields(3), Map.of()),
                random,
                row -> false);
    }

    @Property(seed = "15", tries = 300)
    void text(@ForAll long seed) throws IOException {
        RandomValues random = new RandomValues(seed);
        roundTrip(
                new TextFormat(random.fields(3).get(0)),
                random,
                row -> row.get("f0") == null || (row.get("f0") instanceof String text && text.startsWith("\uFEFF")));
    }

    /** Several rows share a decoder, so that its fast path takes part. */
    private static void roundTrip(Format format, RandomValues random, Predicate<Row> alsoRejected) throws IOException {
        Format.Encoder encoder = format.encoder(Secrets.NONE);
        Format.Decoder decoder = format.decoder(Secrets.NONE);
        for (int i = 0; i < 8; i++) {
            Row row = random.row(format.fields());
            try {
                assertThat(decoder.decode(encoder.encode(row))).as("%s", format).isEqualTo(row.values());
            } catch (BadValueException e) {
                assertThat(e).hasMessageMatching("(?s)f\\d(\\.f\\d|\\[\\d])*: .+");
                assertThat(hasNoSpelling(row) || alsoRejected.test(row))
                        .as(e.getMessage())
                        .isTrue();
            }
        }
    }

    private static boolean hasNoSpelling(Object value) {
        if (value instanceof Row row) {
            return hasNoSpelling(row.values());
        } else if (value instanceof List<?> items) {
            return items.stream().anyMatch(RoundTripTest::hasNoSpelling);
        } else if (value instanceof Instant time) {
            return hasNoSpelling(LocalDate.ofInstant(time, ZoneOffset.UTC));
        }
        return "cut \ud83d".equals(value)
                || (value instanceof Double number && !Double.isFinite(number))
                || (value instanceof LocalDate date && (date.getYear() < 0 || date.getYear() > 9999));
    }
}
