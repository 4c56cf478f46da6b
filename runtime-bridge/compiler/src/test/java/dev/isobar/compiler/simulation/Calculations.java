package dev.isobar.compiler.simulation;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** What the stateful steps mean, as functions of their whole input. */
final class Calculations {
    private Calculations() {}

    static List<Values> runningCount(List<Values> rows, String key, String as) {
        Map<Object, Long> counts = new HashMap<>();
        return rows.stream()
                .map(row -> Values.NONE.with(key, row.get(key)).with(as, counts.merge(row.get(key), 1L, Long::sum)))
                .toList();
    }

    static List<Values> firstOfEach(List<Values> rows, List<String> key) {
        return groups(rows, row -> row.select(key)).stream()
                .map(group -> group.get(0))
                .toList();
    }

    /** For each {@code k} and window: the number of rows, and the sum of a field. */
    static List<Values> aggregate(List<Values> rows, String time, long length, long slide, String summed) {
        return summaries(inWindows(rows, time, length, slide), summed);
    }

    /** The same where a slide ends whenever the zone's clock shows a multiple of so many seconds, or jumps forward. */
    static List<Values> inZone(List<Values> rows, ZoneId zone, int seconds, int slides) {
        LongUnaryOperator clock = second ->
                LocalDateTime.ofInstant(Instant.ofEpochSecond(second), zone).toEpochSecond(ZoneOffset.UTC);
        LongPredicate isBoundary = second -> clock.applyAsLong(second) % seconds == 0
                || clock.applyAsLong(second) > clock.applyAsLong(second - 1) + 1;
        List<Values> copies = new ArrayList<>();
        for (Values row : rows) {
            long at = row.millis("at") / 1_000;
            long[] starts = LongStream.iterate(at, second -> second - 1)
                    .filter(isBoundary)
                    .limit(slides)
                    .toArray();
            long[] ends = LongStream.iterate(at + 1, second -> second + 1)
                    .filter(isBoundary)
                    .limit(slides)
                    .toArray();
            for (int i = 0; i < slides; i++) {
                copies.add(within(row, starts[i] * 1_000, ends[slides - 1 - i] * 1_000));
            }
        }
        return summaries(copies, "v");
    }

    /** The same for the results whose windows start on each of the zone's days. */
    static List<Values> byDay(List<Values> results, ZoneId zone) {
        List<Values> copies = new ArrayList<>();
        for (Values row : results) {
            LocalDate day = LocalDate.ofInstant((Instant) row.get("window_start"), zone);
            copies.add(within(
                    row,
                    day.atStartOfDay(zone).toEpochSecond() * 1_000,
                    day.plusDays(1).atStartOfDay(zone).toEpochSecond() * 1_000));
        }
        return summaries(copies, "total");
    }

    private static List<Values> summaries(List<Values> rows, String summed) {
        return groups(rows, row -> row.select(List.of("k", "window_start"))).stream()
                .map(group -> summary(group.get(0), group, summed))
                .toList();
    }

    /** The same for each run of a key's rows in which none comes more than {@code gap} after the one before. */
    static List<Values> sessions(List<Values> rows, long gap) {
        List<Values> results = new ArrayList<>();
        for (List<Values> ofKey : groups(rows, row -> row.get("k"))) {
            ofKey.sort(Comparator.comparingLong(row -> row.millis("at")));
            int first = 0;
            for (int i = 0; i < ofKey.size(); i++) {
                long end = ofKey.get(i).millis("at") + gap;
                if (i + 1 == ofKey.size() || ofKey.get(i + 1).millis("at") > end) {
                    results.add(summary(
                            within(ofKey.get(i), ofKey.get(first).millis("at"), end),
                            ofKey.subList(first, i + 1),
                            "v"));
                    first = i + 1;
                }
            }
        }
        return results;
    }

    private static Values summary(Values heading, List<Values> rows, String summed) {
        return within(Values.NONE, heading.millis("window_start"), heading.millis("window_end"))
                .with("k", heading.get("k"))
                .with("rows", (long) rows.size())
                .with(
                        "total",
                        rows.stream().mapToLong(row -> row.number(summed)).sum());
    }

    /** For each window, the results with the highest totals. Ties go by the key. */
    static List<Values> top(List<Values> results, int count) {
        List<Values> ranked = new ArrayList<>();
        for (List<Values> window : groups(results, row -> row.get("window_start"))) {
            window.sort(Comparator.<Values>comparingLong(row -> -row.number("total"))
                    .thenComparing(row -> (String) row.get("k")));
            for (int i = 0; i < Math.min(count, window.size()); i++) {
                ranked.add(window.get(i).with("rank", i + 1L));
            }
        }
        return ranked;
    }

    /** The rows of the second input have an {@code m}, in place of {@code n}. */
    static List<Values> join(List<Values> rows, long length) {
        List<Values> pairs = new ArrayList<>();
        for (List<Values> group :
                groups(inWindows(rows, "at", length, length), row -> row.select(List.of("k", "window_start")))) {
            for (Values first : group) {
                group.stream()
                        .filter(second -> first.get("m") == null && second.get("m") != null)
                        .forEach(second -> pairs.add(first.with("m", second.get("m"))));
            }
        }
        return pairs;
    }

    /** The pairs, and the rows of either input that have no partner. The {@code window_end} of each only says when it is due. */
    static List<Values> intervalJoin(List<Values> rows, long within) {
        BiPredicate<Values, Values> arePartners = (first, second) -> first.get("m") == null
                && second.get("m") != null
                && first.get("k").equals(second.get("k"))
                && second.millis("at") >= first.millis("at")
                && second.millis("at") <= first.millis("at") + within;
        List<Values> results = new ArrayList<>();
        for (Values row : rows) {
            rows.stream()
                    .filter(second -> arePartners.test(row, second))
                    .forEach(
                            second -> results.add(row.with("m", second.get("m")).with("window_end", second.get("at"))));
            if (rows.stream().noneMatch(other -> arePartners.test(row, other) || arePartners.test(other, row))) {
                boolean isFirst = row.get("m") == null;
                Values own = isFirst ? row : row.with("n", null).with("v", null);
                results.add(own.with("window_end", Instant.ofEpochMilli(row.millis("at") + (isFirst ? within : 0))));
            }
        }
        return results;
    }

    private static List<Values> inWindows(List<Values> rows, String time, long length, long slide) {
        List<Values> copies = new ArrayList<>();
        for (Values row : rows) {
            long at = row.millis(time);
            for (long start = at - at % slide; start + length > at; start -= slide) {
                copies.add(within(row, start, start + length));
            }
        }
        return copies;
    }

    private static Values within(Values row, long start, long end) {
        return row.with("window_start", Instant.ofEpochMilli(start)).with("window_end", Instant.ofEpochMilli(end));
    }

    private static Collection<List<Values>> groups(List<Values> rows, Function<Values, Object> key) {
        Map<Object, List<Values>> groups = new LinkedHashMap<>();
        rows.forEach(row -> groups.computeIfAbsent(key.apply(row), unused -> new ArrayList<>())
                .add(row));
        return groups.values();
    }
}
