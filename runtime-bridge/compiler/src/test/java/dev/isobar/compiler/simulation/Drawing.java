package dev.isobar.compiler.simulation;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The cards of a topology, each after its inputs. */
record Drawing(long seed, List<Card> cards) {
    /** In a card's properties, what a bad build adds to a number, and to a text. */
    static final String WRONG_NUMBER = "<number>";

    static final String WRONG_TEXT = "<text>";

    /** Where a faulty build fails on a window's result. */
    static final String FAULT_IN_RESULTS = "<result>";

    private static final String HEAD = """
            isobar: 1
            config: {topology.message.timeout.secs: %d, isobar.fusion: %s}
            components:
            """;

    Stream<Card> sources() {
        return cards.stream().filter(card -> card.meaning() instanceof Card.Reads);
    }

    boolean isEndless() {
        return sources().anyMatch(card -> ((Card.Reads) card.meaning()).endless());
    }

    boolean hasWindows() {
        return cards.stream().anyMatch(card -> card.meaning() instanceof Card.Windows);
    }

    boolean isWired(Card.Port port) {
        return cards.stream().anyMatch(card -> card.inputs().contains(port));
    }

    /** The finite source that is kept from ending while submits are to come. None need be beside an endless one. */
    String lastToEnd() {
        return isEndless() ? "" : cards.get(0).name();
    }

    /** The topology file. */
    String text(Edition edition) {
        Random random = new Random(new SplittableRandom(31 * seed + edition.tasksSeed()).nextLong());
        StringBuilder text = new StringBuilder(HEAD.formatted(Run.TIMEOUT_MILLIS / 1_000, random.nextInt(4) > 0));
        int stepTasks = 1 + random.nextInt(3);
        for (Card card : edition.adds() ? withAdditions(random) : cards) {
            // Steps are fused only where they have as many tasks.
            boolean usual = card.meaning() instanceof Card.EachRow && random.nextInt(4) > 0;
            int tasks = card.grouping().equals(RandomDrawing.GLOBAL) ? 1 : usual ? stepTasks : 1 + random.nextInt(3);
            String wires = card.inputs().stream()
                    .map(port -> "{from: %s, stream: %s, %s}"
                            .formatted(edition.name(port.card()), port.stream(), card.grouping()))
                    .collect(joining(", "));
            String properties = card.properties()
                    .replace(WRONG_NUMBER, edition.damages() ? " + 1000" : edition.rejects() ? " + 0 / (n % 4)" : "")
                    .replace(FAULT_IN_RESULTS, edition.rejects() ? " + 0 / (total % 2)" : "")
                    .replace(WRONG_TEXT, edition.damages() ? " + \" z\"" : "");
            text.append("  %s: {type: %s, lasting-id: %s, executors: %d, tasks: %4$d, inputs: [%s], properties: {%s}}\n"
                    .formatted(edition.name(card.name()), card.type(), card.name(), tasks, wires, properties));
        }
        return text.toString();
    }

    /** Nothing compares what the added cards write, since they miss the records of the other editions. */
    private List<Card> withAdditions(Random random) {
        List<Card> all = new ArrayList<>();
        for (Card card : cards) {
            if (card.inputs().isEmpty() || random.nextInt(5) > 0) {
                all.add(card);
                continue;
            }
            String filter = "before-" + card.name();
            List<Card.Port> inputs = new ArrayList<>(card.inputs());
            Card.Port from = inputs.set(0, new Card.Port(filter));
            all.add(new Card(
                    filter,
                    "filter",
                    "condition: '1 < 2'",
                    List.of(from),
                    RandomDrawing.SHUFFLE,
                    new Card.EachRow((row, out) -> out.emit(row))));
            all.add(new Card(card.name(), card.type(), card.properties(), inputs, card.grouping(), card.meaning()));
        }
        all.add(new Card(
                "added-count",
                "count",
                "key: [v]",
                List.of(new Card.Port(cards.get(0).name())),
                RandomDrawing.by(List.of("v")),
                new Card.AllRows(rows -> rows)));
        all.add(new Card(
                "added-sink",
                "kafka-sink",
                "topic: added",
                List.of(new Card.Port("added-count")),
                RandomDrawing.SHUFFLE,
                new Card.Writes(List.of(), List.of())));
        return all;
    }
}
