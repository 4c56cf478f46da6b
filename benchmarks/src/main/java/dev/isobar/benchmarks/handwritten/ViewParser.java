package dev.isobar.benchmarks.handwritten;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.isobar.benchmarks.input.AdEvents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stateless steps of {@code ad-campaigns} in one, for Storm and for Flink. It decodes only the fields that it needs. */
public final class ViewParser {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int USUAL_TIME_LENGTH = "2025-01-01T00:00:00.000Z".length();

    /** An event of the type {@code view}, with its ad's campaign. */
    public record View(String campaign, long time) {}

    private final Map<String, String> campaigns;

    public ViewParser(String campaignsFile) {
        campaigns = AdEvents.campaignsByAd(Path.of(campaignsFile));
    }

    /** Null for another type of event, or an unknown ad. */
    public @Nullable View parse(String json) {
        String ad = "";
        String time = "";
        boolean isView = false;
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                parser.nextToken();
                switch (name) {
                    case "ad_id" -> ad = parser.getText();
                    case "event_type" -> isView = parser.getText().equals("view");
                    case "event_time" -> time = parser.getText();
                    default -> parser.skipChildren();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String campaign = isView ? campaigns.get(ad) : null;
        return campaign == null ? null : new View(campaign, millis(time));
    }

    /** {@link Instant#parse} is slow enough to lead a profile, so it gets only the unusual forms. */
    private static long millis(String time) {
        if (time.length() != USUAL_TIME_LENGTH || !time.endsWith("Z")) {
            return Instant.parse(time).toEpochMilli();
        }
        long seconds = LocalDateTime.of(
                        Integer.parseInt(time, 0, 4, 10),
                        Integer.parseInt(time, 5, 7, 10),
                        Integer.parseInt(time, 8, 10, 10),
                        Integer.parseInt(time, 11, 13, 10),
                        Integer.parseInt(time, 14, 16, 10),
                        Integer.parseInt(time, 17, 19, 10))
                .toEpochSecond(ZoneOffset.UTC);
        return seconds * 1_000 + Integer.parseInt(time, 20, 23, 10);
    }
}
