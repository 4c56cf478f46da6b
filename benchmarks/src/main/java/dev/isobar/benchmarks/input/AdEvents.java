package dev.isobar.benchmarks.input;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Events with the fields and ranges of the sample {@code ad-campaigns}. Not thread-safe. */
public final class AdEvents implements Serializable {
    private static final long serialVersionUID = 1;
    private static final List<String> FORMATS = List.of("banner", "modal", "sponsored-search", "mail", "mobile");
    private static final List<String> ACTIONS = List.of("view", "click", "purchase");

    // Formatting each time in full would cost as much as a fast side's own work, and pull every ratio towards 1.
    private long second = -1;
    private String secondText = "";

    public static int ad(long number) {
        return Noise.draw(number, 0, 1_000);
    }

    public static String action(long number) {
        return ACTIONS.get(Noise.draw(number, 1, ACTIONS.size()));
    }

    @SuppressWarnings("UnnecessaryStringBuilder") // A concatenation would grow its buffer several times.
    public String json(long number) {
        long time = Job.timeOf(number);
        if (time / 1_000 != second) {
            second = time / 1_000;
            secondText = Instant.ofEpochSecond(second).toString().replace('Z', '.');
        }
        int millis = (int) (time % 1_000);
        return new StringBuilder(200)
                .append("{\"user_id\":\"user-")
                .append(1 + Noise.draw(number, 2, 100_000))
                .append("\",\"page_id\":\"page-")
                .append(1 + Noise.draw(number, 3, 100))
                .append("\",\"ad_id\":\"ad-")
                .append(ad(number))
                .append("\",\"ad_type\":\"")
                .append(FORMATS.get(Noise.draw(number, 4, FORMATS.size())))
                .append("\",\"event_type\":\"")
                .append(action(number))
                .append("\",\"event_time\":\"")
                .append(secondText)
                .append(millis / 100)
                .append(millis / 10 % 10)
                .append(millis % 10)
                .append("Z\",\"ip_address\":\"192.0.2.1\"}")
                .toString();
    }

    /** Reads the sample's {@code campaigns.csv}. */
    public static Map<String, String> campaignsByAd(Path file) {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.skip(1)
                    .map(line -> line.split(",", -1))
                    .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
