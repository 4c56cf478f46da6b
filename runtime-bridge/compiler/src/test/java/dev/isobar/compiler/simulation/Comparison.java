package dev.isobar.compiler.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.engine.host.DeadLetters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Holds what a world's sinks and dead letters have against the batch calculation. */
record Comparison(World world, Drawing drawing, Batch batch) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> LETTER = List.of("component", "line");
    private static final int MOST_SHOWN = 12;

    /** @param damaged whether a bad build has run, whose rows and dead letters stay wherever nothing overwrites them */
    List<String> differences(boolean damaged) throws IOException {
        return differences(damaged, deadLetters());
    }

    List<String> differences(boolean damaged, List<Values> letters) {
        List<String> differences = new ArrayList<>();
        for (Card card : drawing.cards()) {
            Collection<Values> got = world.table(card.name()).rows();
            if (card.meaning() instanceof Card.Writes sink
                    && !(damaged && sink.key().isEmpty())) {
                differences.addAll(between(
                        card.name(),
                        texts(batch.table(card.name(), sink.key()), sink.fields()),
                        texts(got, sink.fields())));
            } else if (card.meaning() instanceof Card.WritesTotal sink) {
                differences.addAll(between(
                        card.name(),
                        total(batch.table(card.name(), sink.key()), sink.field()),
                        total(got, sink.field())));
            }
        }
        if (!damaged) {
            differences.addAll(between("the dead letters", texts(batch.deadLetters(), LETTER), texts(letters, LETTER)));
        }
        return differences;
    }

    /** The rows that are due and have not come. A keyed sink need only have the key, whose values may have gone on since. */
    List<String> overdue(boolean damaged) {
        List<String> overdue = new ArrayList<>();
        for (Card card : drawing.cards()) {
            if (card.meaning() instanceof Card.Writes sink
                    && !(damaged && sink.key().isEmpty())) {
                List<String> fields = sink.key().isEmpty() ? sink.fields() : sink.key();
                overdue.addAll(described(
                        card.name() + " still lacks",
                        without(
                                texts(batch.table(card.name(), sink.key()), fields),
                                texts(world.table(card.name()).rows(), fields))));
            }
        }
        return overdue;
    }

    /** A later run that reads a record again keeps its letter again, under the same id. */
    private List<Values> deadLetters() throws IOException {
        List<Values> letters = new ArrayList<>();
        Map<String, Path> runsById = new HashMap<>();
        try (Stream<Path> files = Files.walk(world.logs)) {
            for (Path file : files.filter(path -> path.endsWith(DeadLetters.FILE_NAME))
                    .sorted()
                    .toList()) {
                for (String line : Files.readAllLines(file)) {
                    JsonNode letter = JSON.readTree(line);
                    Path run = file.getParent().getParent();
                    Path other = runsById.put(letter.get("id").asText(), run);
                    if (other == null || other.equals(run)) {
                        letters.add(Values.NONE
                                .with("component", letter.get("component").asText())
                                .with("line", letter.get("line").asLong()));
                    }
                }
            }
        }
        return letters;
    }

    private static List<String> between(String place, List<String> expected, List<String> got) {
        return Stream.concat(
                        described(place + " lacks", without(expected, got)).stream(),
                        described(place + " should not have", without(got, expected)).stream())
                .toList();
    }

    private static List<String> described(String what, List<String> rows) {
        return rows.isEmpty()
                ? List.of()
                : List.of(what + " " + rows.size() + ": " + rows.subList(0, Math.min(MOST_SHOWN, rows.size())));
    }

    /** A row that one list has twice and the other once is left once. */
    private static List<String> without(List<String> rows, List<String> others) {
        Map<String, Integer> spare = new HashMap<>();
        others.forEach(row -> spare.merge(row, 1, Integer::sum));
        return rows.stream()
                .filter(row -> spare.merge(row, -1, Integer::sum) < 0)
                .sorted()
                .toList();
    }

    private static List<String> texts(Collection<Values> rows, List<String> fields) {
        return rows.stream()
                .map(row -> Edition.firstName(row.select(fields).toString()))
                .toList();
    }

    private static List<String> total(Collection<Values> rows, String field) {
        return List.of("a total of "
                + rows.stream().mapToLong(row -> row.number(field)).sum());
    }
}
