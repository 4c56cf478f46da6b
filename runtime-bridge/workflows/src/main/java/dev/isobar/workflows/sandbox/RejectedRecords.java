package dev.isobar.workflows.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The records that a run in the sandbox has rejected. Storm's counts start again with a worker and include replays, so
 * the dead letters are counted in their files.
 *
 * @param kept how many of them are in {@code files}
 */
public record RejectedRecords(long count, long kept, List<Path> files) {
    /** Counts the rejected records. It reads the dead-letter files. */
    public static RejectedRecords in(TopologyReading reading, CheckedTopology drawing, List<Path> files)
            throws IOException {
        Map<String, Long> kept = keptByCard(files);
        Map<String, Long> all = new HashMap<>(kept);
        for (ComponentReading card : reading.components()) {
            boolean routed = drawing.topology().wires().stream()
                    .anyMatch(wire ->
                            wire.from().equals(card.id()) && wire.stream().equals(ComponentType.ERRORS_STREAM));
            if (routed || !kept.containsKey(card.id())) {
                all.merge(card.id(), card.rejected().orElse(0), Math::max);
            }
        }
        return new RejectedRecords(sum(all), sum(kept), files);
    }

    /** Empty where there were none. */
    public String sentence() {
        if (count == 0) {
            return "";
        }
        String rejected =
                String.format(Locale.ROOT, "%,d %s rejected.", count, count == 1 ? "record was" : "records were");
        if (kept == 0) {
            return rejected;
        }
        String which = kept < count
                ? String.format(Locale.ROOT, "%,d of them %s", kept, kept == 1 ? "is" : "are")
                : count == 1 ? "It is" : "All are";
        return rejected + " " + which + " kept in "
                + files.stream().map(Path::toString).collect(joining(" and "));
    }

    private static Map<String, Long> keptByCard(List<Path> files) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Set<List<String>> seen = new HashSet<>();
        Map<String, Long> kept = new HashMap<>();
        for (Path file : files) {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    try {
                        JsonNode letter = json.readTree(line);
                        String card = letter.path("component").asText();
                        JsonNode id = letter.get("id");
                        if (letter.isObject() && (id == null || seen.add(List.of(card, id.toString())))) {
                            kept.merge(card, 1L, Long::sum);
                        }
                    } catch (JsonProcessingException halfWritten) {
                        // Its worker died there, so the record was not acked and came again.
                    }
                }
            }
        }
        return kept;
    }

    private static long sum(Map<String, Long> byCard) {
        return byCard.values().stream().mapToLong(Long::longValue).sum();
    }
}
