package dev.isobar.compiler.simulation;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes up a drawing. Its first part passes on records with the fields of {@link Topic#FIELDS}, so that any step can follow
 * any. Its branches each lead from there to sinks.
 */
final class RandomDrawing {
    static final String SHUFFLE = "grouping: shuffle";
    static final String REJECTING = "rejecting";
    static final String GLOBAL = "grouping: global";

    private static final List<String> BY_K = List.of("k");
    private static final List<String> SUMMARY = List.of("k", "window_start", "window_end", "rows", "total");
    private static final String LATENESS = "lateness: " + Topic.LATENESS_MILLIS / 1_000 + "s";

    private static final String STREAM =
            "streams: [{fields: 'n: long, at: timestamp, k: string, v: long, text: string'}]";
    private static final String KAFKA = """
            topic: events, group: simulation, fields: [{name: n, type: long}, {name: at, type: timestamp}, \
            {name: k, type: string}, {name: v, type: long}, {name: text, type: string}]""";

    private static final String GENERATOR = """
            records: %d, seed: %d, rate: 1, start: "2025-10-26T00:59:40Z", fields: [{name: n, kind: sequence}, \
            {name: at, kind: time}, {name: k, kind: choice, values: "%s"}, {name: v, values: 1..50}, \
            {name: text, kind: choice, values: "%s"}]""";

    private final Random random;
    private final List<Card> cards = new ArrayList<>();
    private final List<Card.Port> records = new ArrayList<>();
    private final List<Card.Port> errors = new ArrayList<>();
    private final List<Consumer<Card.Port>> branches = List.of(
            this::store,
            this::count,
            this::keys,
            this::chainWindows,
            this::rank,
            this::join,
            this::lookUp,
            this::slide,
            this::timers,
            this::sessions,
            this::zones,
            this::interval);

    private RandomDrawing(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    /** The seed of the nth drawing whose first branch has sessions, a zone's windows or an interval join. */
    static int seedWithTime(int n) {
        int kinds = new RandomDrawing(0).branches.size();
        return (n / 3 + 1) * kinds - 3 + n % 3;
    }

    /** The seeds of drawings that start with a lookup and a step whose answers change, with sliding windows, and with timers. */
    static IntStream seedsWithChangingVerdicts() {
        return IntStream.rangeClosed(6, 8);
    }

    /** Successive seeds take turns at the kinds of branch, so that a few drawings have them all. */
    static Drawing of(long seed) {
        RandomDrawing drawing = new RandomDrawing(seed);
        drawing.draw((int) (seed % drawing.branches.size()));
        return new Drawing(seed, List.copyOf(drawing.cards));
    }

    static String by(List<String> fields) {
        return "grouping: fields, fields: " + fields;
    }

    private void draw(int firstBranch) {
        for (int source = random.nextInt(3) / 2; source >= 0; source--) {
            records.add(source(source));
        }
        if (records.size() > 1 && random.nextBoolean()) {
            records.add(filter(List.copyOf(records)));
        }
        for (int steps = 1 + random.nextInt(2); steps > 0; steps--) {
            step(random.nextInt(4) == 0 ? pick(records) : records.get(records.size() - 1));
        }
        branches.get(firstBranch).accept(records.get(records.size() - 1));
        if (random.nextInt(3) == 0) {
            pick(branches).accept(pick(records));
        }
        if (!errors.isEmpty() && random.nextBoolean()) {
            sink(pick(errors), List.of("component", "line"), List.of());
        }
    }

    /** The step after a source makes {@code n} unique, puts a generator's times out of order, and is what a bad build gets wrong. */
    private Card.Port source(int number) {
        boolean endless = random.nextInt(5) < 3;
        String generator = GENERATOR.formatted(
                30 + random.nextInt(30),
                random.nextInt(1_000),
                String.join(", ", Topic.KEYS),
                String.join(", ", Topic.TEXTS));
        Card.Port source = add(
                endless ? "kafka-source" : "generator",
                endless ? KAFKA : generator,
                List.of(),
                SHUFFLE,
                new Card.Reads(endless));
        if (endless) {
            errors.add(new Card.Port(source.card(), "errors"));
        }
        long disorder = endless ? 1 : Topic.LATENESS_MILLIS;
        String formulas = """
                fields: [{name: at, type: timestamp, expression: 'at.minusMillis(n * 1777 %% %d)'}, \
                {name: n, type: long, expression: 'n * 2 + %d'}, {name: v, type: long, expression: 'v%s'}, \
                {name: text, type: string, expression: 'text%s'}]""".formatted(disorder, number, Drawing.WRONG_NUMBER, Drawing.WRONG_TEXT);
        return each(
                "compute",
                formulas,
                source,
                (row, out) -> out.emit(
                        row.with("at", Instant.ofEpochMilli(row.millis("at") - row.number("n") * 1777 % disorder))
                                .with("n", row.number("n") * 2 + number)));
    }

    private void step(Card.Port from) {
        records.add(
                switch (random.nextInt(8)) {
                    case 0 -> filter(List.of(from));
                    case 1 -> reject(from);
                    case 2 -> split(from);
                    case 3 -> filter(List.of(rekey(from), random.nextBoolean() ? from : explode(from)));
                    case 4 -> filter(route(from));
                    case 5 -> deduplicate(filter(List.of(from, filter(List.of(from)))), Topic.FIELDS);
                    case 6 -> relay(from);
                    default -> rekey(from);
                });
    }

    private Card.Port filter(List<Card.Port> inputs) {
        int dropped = random.nextInt(7);
        return add("filter", "condition: 'n % 7 != " + dropped + "'", inputs, SHUFFLE, new Card.EachRow((row, out) -> {
            if (row.number("n") % 7 != dropped) {
                out.emit(row);
            }
        }));
    }

    private Card.Port reject(Card.Port from) {
        int rejected = random.nextInt(11);
        String name = REJECTING + cards.size();
        cards.add(new Card(
                name,
                "filter",
                "condition: '100 / (n % 11 - " + rejected + ") < 200'",
                List.of(from),
                SHUFFLE,
                new Card.EachRow((row, out) -> {
                    if (row.number("n") % 11 == rejected) {
                        out.reject(row);
                    } else {
                        out.emit(row);
                    }
                })));
        errors.add(new Card.Port(name, "errors"));
        return new Card.Port(name);
    }

    private Card.Port rekey(Card.Port from) {
        int keys = 2 + random.nextInt(5);
        return each(
                "compute",
                "fields: [{name: k, type: string, expression: '\"k\" + n % " + keys + "'}]",
                from,
                (row, out) -> out.emit(row.with("k", "k" + row.number("n") % keys)));
    }

    private Card.Port split(Card.Port from) {
        return each("split", "field: text, as: text", from, RandomDrawing::emitWords);
    }

    /** Gives the same as {@link #split}, by way of a list. */
    private Card.Port explode(Card.Port from) {
        Card.Port listed = each(
                "compute",
                "fields: [{name: text, type: 'list<string>', expression: 'text.split(\" \")'}]",
                from,
                (row, out) -> out.emit(row));
        return each("explode", "field: text, as: text", listed, RandomDrawing::emitWords);
    }

    private static void emitWords(Values row, Batch.Output out) {
        Stream.of(((String) row.get("text")).split(" ")).forEach(word -> out.emit(row.with("text", word)));
    }

    private Card.Port relay(Card.Port from) {
        String properties = "class: " + RelayBolt.class.getName() + ", " + STREAM;
        return each("java-bolt", properties, from, (row, out) -> {
            out.emit(row);
            if (row.number("n") % RelayBolt.DOUBLES_EVERY == 0) {
                out.emit(row);
            }
        });
    }

    /** Some records take both routes. */
    private List<Card.Port> route(Card.Port from) {
        Card.Port rest = each(
                "route",
                "to: all, routes: [{stream: third, when: 'n % 3 == 0'}, {stream: low, when: 'n % 5 < 2'}]",
                from,
                (row, out) -> {
                    boolean third = row.number("n") % 3 == 0;
                    boolean low = row.number("n") % 5 < 2;
                    if (third) {
                        out.emit("third", row);
                    }
                    if (low) {
                        out.emit("low", row);
                    }
                    if (!third && !low) {
                        out.emit(row);
                    }
                });
        return List.of(rest, new Card.Port(rest.card(), "third"), new Card.Port(rest.card(), "low"));
    }

    private Card.Port deduplicate(Card.Port from, List<String> key) {
        return add(
                "deduplicate",
                "key: " + key,
                List.of(from),
                by(key),
                new Card.AllRows(rows -> Calculations.firstOfEach(rows, key)));
    }

    private void store(Card.Port from) {
        sink(from, Topic.FIELDS, List.of());
        String name = MemorySink.STRICT + cards.size();
        cards.add(new Card(
                name, "sql-sink", "table: " + name, List.of(from), SHUFFLE, new Card.Writes(Topic.FIELDS, List.of())));
        sink(
                each("select", "fields: [{field: n}, {field: v}]", from, (row, out) -> out.emit(row)),
                List.of("n", "v"),
                List.of("n"));
    }

    private void count(Card.Port from) {
        Card.Port counts = runningCount(from, "k", "count");
        switch (random.nextInt(3)) {
            case 0 -> sinks(counts, List.of("k", "count"), BY_K);
            case 1 ->
                sinks(
                        each(
                                "compute",
                                "fields: [{name: twice, type: long, expression: 'count * 2'}]",
                                counts,
                                (row, out) -> out.emit(row.with("twice", row.number("count") * 2))),
                        List.of("k", "count", "twice"),
                        BY_K);
            default -> {
                sink(counts, List.of("k", "count"), BY_K);
                sink(runningCount(counts, "k", "updates"), List.of("k", "updates"), BY_K);
            }
        }
    }

    private Card.Port runningCount(Card.Port from, String key, String as) {
        return add(
                "count",
                "key: [%s], as: %s".formatted(key, as),
                List.of(from),
                by(List.of(key)),
                new Card.AllRows(rows -> Calculations.runningCount(rows, key, as)));
    }

    /** Which of a key's records comes first is open, so only the keys are compared. */
    private void keys(Card.Port from) {
        Card.Port grouped = each(
                "compute",
                "fields: [{name: group, type: long, expression: 'n % 5'}]",
                from,
                (row, out) -> out.emit(row.with("group", row.number("n") % 5)));
        Card.Port firsts = deduplicate(grouped, List.of("k", "group"));
        sink(firsts, List.of("k", "group"), List.of());
        count(firsts);
    }

    private void slide(Card.Port from) {
        Card.Port windows = aggregate(from, "at", 12, 4, "v");
        sinks(afterWindows(windows), SUMMARY, List.of("k", "window_start"));
        if (random.nextBoolean()) {
            count(windows);
        }
    }

    /** It changes nothing, but a faulty build rejects some of the results. */
    private Card.Port afterWindows(Card.Port from) {
        String formula = "fields: [{name: rows, type: long, expression: 'rows" + Drawing.FAULT_IN_RESULTS + "'}]";
        return each("compute", formula, from, (row, out) -> out.emit(row));
    }

    private void sessions(Card.Port from) {
        int gap = 1 + random.nextInt(4);
        Card.Port sessions =
                aggregate(from, "at", "v", "gap: " + gap + "s", rows -> Calculations.sessions(rows, gap * 1_000L));
        sinks(afterWindows(sessions), SUMMARY, List.of("k", "window_start"));
        sinks(aggregate(sessions, "window_end", 12, 12, "total"), SUMMARY, List.of("k", "window_start"));
        Card.Port renamed = each(
                "select",
                "fields: [{field: window_start, as: began}, {field: k}, {field: total}]",
                sessions,
                (row, out) -> out.emit(row.with("began", row.get("window_start"))));
        // An open session holds this step back, so none of its results need come before the end.
        Card.Port byStart = aggregate(
                renamed,
                "began",
                "total",
                "window: 4s",
                new Card.AtTheEnd(rows -> Calculations.aggregate(rows, "began", 4_000, 4_000, "total")));
        sinks(byStart, SUMMARY, List.of("k", "window_start"));
    }

    /** The clocks of the Azores are changed around midnight. No hour is a multiple of 7 s, so the change moves those windows. */
    private void zones(Card.Port from) {
        ZoneId zone = ZoneId.of("Atlantic/Azores");
        Card.Port sliding = aggregate(
                from,
                "at",
                "v",
                "window: 14s, slide: 7s, zone: " + zone,
                rows -> Calculations.inZone(rows, zone, 7, 2));
        sinks(sliding, SUMMARY, List.of("k", "window_start"));
        // It takes the zone from its input.
        Card.Port days =
                aggregate(sliding, "window_start", "total", "window: 1d", rows -> Calculations.byDay(rows, zone));
        sinks(days, SUMMARY, List.of("k", "window_start"));
    }

    private void interval(Card.Port from) {
        Card.Port second = secondInput();
        long within = 2_000 + random.nextInt(2) * 1_000L;
        String properties = "key: [k], within: %dms, time: at, %s, unmatched: ".formatted(within, LATENESS);
        Card.Port all = add(
                "join",
                properties + "both",
                List.of(from, second),
                by(BY_K),
                new Card.Windows("at", rows -> Calculations.intervalJoin(rows, within)));
        sink(all, List.of("k", "at", "n", "m", "v"), List.of());
        Card.Port unmatched = add(
                "join",
                properties + "first, only-unmatched: true",
                List.of(from, second),
                by(BY_K),
                new Card.Windows(
                        "at",
                        rows -> Calculations.intervalJoin(rows, within).stream()
                                .filter(row -> row.get("m") == null)
                                .toList()));
        sink(unmatched, Topic.FIELDS, List.of());
        sinks(
                aggregate(
                        random.nextBoolean()
                                ? unmatched
                                : each("filter", "condition: 'v != null'", all, (row, out) -> {
                                    if (row.get("v") != null) {
                                        out.emit(row);
                                    }
                                }),
                        "at",
                        4,
                        4,
                        "v"),
                SUMMARY,
                List.of("k", "window_start"));
    }

    private void timers(Card.Port from) {
        String properties =
                "class: %s, key: [k], time: at, %s, streams: [{fields: 'k: string, window_start: timestamp, window_end: timestamp, rows: long, total: long'}]"
                        .formatted(Sessions.class.getName(), LATENESS);
        Card.Port sessions = add(
                "java-keyed-step",
                properties,
                List.of(from),
                by(BY_K),
                new Card.Windows("at", rows -> Calculations.sessions(rows, Sessions.GAP_MILLIS)));
        sinks(afterWindows(sessions), SUMMARY, List.of("k", "window_start"));
        if (random.nextBoolean()) {
            count(sessions);
        }
    }

    private void chainWindows(Card.Port from) {
        Card.Port first = aggregate(from, "at", random.nextBoolean() ? 4 : 8, 4, "v");
        Card.Port between = random.nextBoolean()
                ? first
                : each("filter", "condition: 'rows > 0'", first, (row, out) -> out.emit(row));
        sinks(aggregate(between, "window_start", 12, 12, "total"), SUMMARY, List.of("k", "window_start"));
    }

    private Card.Port aggregate(Card.Port from, String time, int seconds, int slide, String summed) {
        return aggregate(
                from,
                time,
                summed,
                "window: %ds, slide: %ds".formatted(seconds, slide),
                rows -> Calculations.aggregate(rows, time, seconds * 1_000L, slide * 1_000L, summed));
    }

    private Card.Port aggregate(
            Card.Port from, String time, String summed, String window, UnaryOperator<List<Values>> function) {
        return aggregate(from, time, summed, window, new Card.Windows(time, function));
    }

    private Card.Port aggregate(Card.Port from, String time, String summed, String window, Card.Meaning meaning) {
        String properties = "key: [k], figures: [{name: rows}, {name: total, function: sum, of: %s}], %s, time: %s, %s"
                .formatted(summed, window, time, LATENESS);
        return add("aggregate", properties, List.of(from), by(BY_K), meaning);
    }

    private void rank(Card.Port from) {
        Card.Port top = add(
                "top",
                "by: total, n: 2, window: 6s, time: window_start",
                List.of(aggregate(from, "at", 6, 6, "v")),
                GLOBAL,
                new Card.Windows("window_start", rows -> Calculations.top(rows, 2)));
        sinks(top, List.of("window_start", "rank", "k", "total"), List.of("window_start", "rank"));
    }

    private Card.Port secondInput() {
        return each(
                "select",
                "fields: [{field: k}, {field: at}, {field: n, as: m}]",
                pick(records),
                (row, out) -> out.emit(row.with("m", row.get("n"))));
    }

    private void join(Card.Port from) {
        Card.Port second = secondInput();
        Card.Port pairs = add(
                "join",
                "key: [k], window: 4s, time: at, " + LATENESS,
                List.of(from, second),
                by(BY_K),
                new Card.Windows("at", rows -> Calculations.join(rows, 4_000)));
        sink(pairs, List.of("k", "n", "m", "v", "window_start"), List.of());
        if (random.nextBoolean()) {
            count(pairs);
        }
    }

    /** The lookup's answers are open, so only the total over all of them is compared. */
    private void lookUp(Card.Port from) {
        String step = "class: " + ChangingStep.class.getName() + ", " + STREAM;
        sink(each("java-step", step, from, (row, out) -> out.emit(row)), Topic.FIELDS, List.of());
        sink(zoneOf(from), Topic.FIELDS, List.of());
        Card.Port zoned = zoneOf(from);
        add(
                "sql-sink",
                "table: zones" + cards.size() + ", key: [zone]",
                List.of(runningCount(zoned, "zone", "count")),
                by(List.of("zone")),
                new Card.WritesTotal("count", List.of("zone")));
    }

    private Card.Port zoneOf(Card.Port from) {
        return each(
                "redis-lookup",
                "key: 'zone:{n}', fields: [{name: zone, type: string}], cache-time: 0s",
                from,
                (row, out) -> out.emit(row.with("zone", "any")));
    }

    /** One with the key, one with none, or both. */
    private void sinks(Card.Port from, List<String> fields, List<String> key) {
        int choice = random.nextInt(3);
        if (choice != 0) {
            sink(from, fields, key);
        }
        if (choice != 1) {
            sink(from, fields, List.of());
        }
    }

    private void sink(Card.Port from, List<String> fields, List<String> key) {
        boolean kafka = key.isEmpty() && random.nextBoolean();
        add(
                kafka ? "kafka-sink" : "sql-sink",
                kafka ? "topic: out" + cards.size() : "table: out" + cards.size() + ", key: " + key,
                List.of(from),
                key.isEmpty() ? SHUFFLE : by(key),
                new Card.Writes(fields, key));
    }

    private Card.Port each(String type, String properties, Card.Port from, BiConsumer<Values, Batch.Output> function) {
        return add(type, properties, List.of(from), SHUFFLE, new Card.EachRow(function));
    }

    private Card.Port add(
            String type, String properties, List<Card.Port> inputs, String grouping, Card.Meaning meaning) {
        String name = type + cards.size();
        cards.add(new Card(name, type, properties, inputs, grouping, meaning));
        return new Card.Port(name);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
