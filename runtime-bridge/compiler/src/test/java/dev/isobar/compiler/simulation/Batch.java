package dev.isobar.compiler.simulation;

import dev.isobar.components.probe.protocol.WorkerJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What a drawing makes of its input, worked out card by card on whole lists, with none of the engine's code. */
final class Batch {
    /** Takes what a card makes of one row. */
    final class Output {
        private final String card;

        private Output(String card) {
            this.card = card;
        }

        void emit(Values row) {
            emit("default", row);
        }

        void emit(String stream, Values row) {
            rows(new Card.Port(card, stream)).add(row);
        }

        void reject(Values row) {
            emit("errors", Values.NONE.with("component", card).with("line", row.get(Values.LINE)));
        }
    }

    /** Its newest record may be one from the future, and the engine may wait for another to confirm the next. */
    private static final int RECORDS_IN_DOUBT = 2;

    private final Drawing drawing;
    private final boolean ended;
    private final List<Values> late;
    private final Map<Card.Port, List<Values>> streams = new HashMap<>();

    /** For each card, the splits or earlier windows whose times move its watermark. */
    private final Map<String, Set<Object>> splits = new HashMap<>();

    /** Unless the input has {@code ended}, it gives only the windows that the watermark must have closed. */
    Batch(Drawing drawing, Map<String, List<Topic.Message>> inputs, boolean ended) {
        this(drawing, inputs, ended, List.of());
    }

    /** {@code late} has the card, the line and the text of each tuple that was re-driven after its window had closed. */
    Batch(Drawing drawing, Map<String, List<Topic.Message>> inputs, boolean ended, List<Values> late) {
        this.late = new ArrayList<>(late);
        this.drawing = drawing;
        this.ended = ended;
        drawing.cards().forEach(card -> calculate(card, inputs.getOrDefault(card.name(), List.of())));
    }

    private void calculate(Card card, List<Topic.Message> read) {
        Output out = new Output(card.name());
        List<Values> input = new ArrayList<>();
        card.inputs().stream().flatMap(port -> rows(port).stream()).forEach(row -> {
            if (late.stream()
                    .filter(letter -> isOf(letter, card, row))
                    .findFirst()
                    .filter(late::remove)
                    .isPresent()) {
                out.reject(row);
            } else {
                input.add(row);
            }
        });
        Set<Object> feeding = new HashSet<>();
        card.inputs().forEach(port -> feeding.addAll(splits.get(port.card())));
        splits.put(card.name(), feeding);
        for (Topic.Message message : read) {
            feeding.add(message.values().get(Values.SPLIT));
            if (message.readable()) {
                out.emit(message.values());
            } else {
                out.reject(message.values());
            }
        }
        if (card.meaning() instanceof Card.EachRow step) {
            input.forEach(row -> step.function().accept(row, out));
        } else if (card.meaning() instanceof Card.AllRows step) {
            step.function().apply(input).forEach(out::emit);
        } else if (card.meaning() instanceof Card.AtTheEnd step) {
            step.function().apply(ended ? input : List.of()).forEach(out::emit);
        } else if (card.meaning() instanceof Card.Windows step) {
            long watermark = ended ? Long.MAX_VALUE : watermark(input, step.time(), feeding);
            step.function().apply(input).stream()
                    .filter(result -> result.millis("window_end") <= watermark)
                    .forEach(result -> out.emit(result.with(Values.SPLIT, card.name())));
            splits.put(card.name(), Set.of(card.name()));
        } else {
            boolean strict = card.name().startsWith(MemorySink.STRICT);
            input.forEach(row -> {
                if (strict && MemorySink.breaksConstraint(row)) {
                    out.reject(row);
                } else {
                    out.emit(row);
                }
            });
        }
    }

    /** Of a record's several tuples, some may have been in time. They differ in these fields, or not at all. */
    private static boolean isOf(Values letter, Card card, Values row) {
        Map<?, ?> record = (Map<?, ?>) WorkerJson.read((String) letter.get("record"));
        return letter.get("component").equals(card.name())
                && letter.get("line").equals(row.get(Values.LINE))
                && Objects.equals(record.get("m"), row.get("m"))
                && Stream.of("n", "k", "text")
                        .allMatch(field ->
                                !record.containsKey(field) || record.get(field).equals(row.get(field)));
    }

    private static long watermark(List<Values> input, String time, Set<Object> splits) {
        return splits.stream()
                        .mapToLong(split -> reached(
                                input.stream()
                                        .filter(row -> split.equals(row.get(Values.SPLIT)))
                                        .toList(),
                                time))
                        .min()
                        .orElse(0)
                - Topic.LATENESS_MILLIS
                - 1;
    }

    /** An early record is confirmed only as far as its neighbour goes, so the last two, which confirm each other, are the limit. */
    private static long reached(List<Values> split, String time) {
        Stream<Long> undoubted = split.stream()
                .map(row -> row.millis(time))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .skip(RECORDS_IN_DOUBT);
        Stream<Long> last = split.stream()
                .filter(row -> row.get(Values.LINE) != null)
                .sorted(Comparator.comparingLong(row -> -row.number(Values.LINE)))
                .map(row -> row.millis(time))
                .distinct()
                .limit(2);
        return last.reduce(undoubted.findFirst().orElse(0L), Math::min);
    }

    private List<Values> rows(Card.Port port) {
        return streams.computeIfAbsent(port, unused -> new ArrayList<>());
    }

    Collection<Values> table(String sink, List<String> key) {
        Table table = new Table();
        rows(new Card.Port(sink)).forEach(row -> table.put(row, key));
        return table.rows();
    }

    /** The rejected records that no wire takes. */
    List<Values> deadLetters() {
        return drawing.cards().stream()
                .map(card -> new Card.Port(card.name(), "errors"))
                .filter(port -> !drawing.isWired(port))
                .flatMap(port -> rows(port).stream())
                .toList();
    }
}
