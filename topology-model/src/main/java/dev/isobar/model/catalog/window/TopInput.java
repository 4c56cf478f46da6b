package dev.isobar.model.catalog.window;

import static dev.isobar.model.catalog.window.TopType.LATEST_PER;
import static dev.isobar.model.catalog.window.TopType.ONE_PER;
import static dev.isobar.model.catalog.window.WindowProperties.KEY;
import static dev.isobar.model.catalog.window.WindowProperties.TIME;
import static dev.isobar.model.catalog.window.WindowProperties.WINDOW;
import static java.util.stream.Collectors.joining;

import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Advice.Fix;
import dev.isobar.model.declaration.CardFix;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.meaning.ResultWindow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The settings that the input of a Top N calls for, and the warnings where it has others. */
record TopInput(Meaning meaning, Values values, Set<Property> setByUser) {
    Map<Property, Value> inferred() {
        if (meaning instanceof Meaning.Updates updates) {
            return ResultColumn.fieldsOf(updates.key())
                    .map(key -> Map.<Property, Value>of(LATEST_PER, new Value.Names(key)))
                    .orElse(Map.of());
        }
        // Isobar 0.1.0 saved no window where it was 1m, so beside an event time a missing window still means 1m.
        if (!(meaning instanceof Meaning.Results results) || setByUser.contains(TIME)) {
            return Map.of();
        }
        if (results.window().isEmpty()) {
            return Map.of(WINDOW, new Value.Text(""));
        }
        ResultWindow window = results.window().get();
        if (window.bounds().isEmpty() || values.get(WINDOW).isEmpty()) {
            return Map.of();
        }
        Value time = new Value.Text(window.time().fields().stream()
                .findFirst()
                .orElse(window.bounds().get(0)));
        return window.isSession()
                ? Map.of(TIME, time)
                // One input window starts in each slide, so a window of that length holds the results of exactly one.
                : Map.of(TIME, time, WINDOW, new Value.Text(StateSignature.of(window.slide())));
    }

    Optional<Advice> advice() {
        if (meaning instanceof Meaning.Updates updates) {
            return advice(updates);
        }
        Optional<Duration> length = WindowProperties.length(values);
        if (!(meaning instanceof Meaning.Results results) || length.isEmpty()) {
            return Optional.empty();
        }
        if (results.window().isEmpty()) {
            return Optional.of(new Advice(
                            WINDOW,
                            0,
                            results.step()
                                    + " emits all its results at the end of its input, and a window by the time of"
                                    + " arrival may close among them. Each part would be ranked by itself",
                            List.of(useInputWindows("Rank all the results together", List.of()))))
                    .filter(advice -> values.get(TIME).isEmpty());
        }
        return values.get(TIME).isEmpty()
                ? Optional.of(byArrival(results.step(), results.window().get()))
                : aboutMixedWindows(results.step(), results.window().get(), length.get());
    }

    private Optional<Advice> advice(Meaning.Updates updates) {
        List<String> latestPer = values.names(LATEST_PER);
        // A count only grows, so its highest value is its latest.
        boolean byOnePer = latestPer.isEmpty() && values.text(TopType.ORDER).equals("highest");
        List<String> chosen = byOnePer ? values.names(ONE_PER) : latestPer;
        List<String> grouped =
                Stream.concat(chosen.stream(), values.names(KEY).stream()).toList();
        boolean repeats =
                chosen.isEmpty() || chosen.stream().anyMatch(updates.total().fields()::contains);
        if (!repeats && (byOnePer || updates.key().stream().allMatch(column -> column.followsFrom(grouped)))) {
            return Optional.empty();
        }
        List<CardFix> changes = new ArrayList<>(keeping(updates.key()));
        changes.add(new CardFix.Unset(LATEST_PER));
        String message = repeats
                ? updates.step() + " emits a key's count again each time it grows, so one key can take several ranks"
                : "\"Latest per\" lacks part of the key of " + updates.step()
                        + ", so the count of one key would replace that of another";
        return Optional.of(new Advice(
                LATEST_PER,
                0,
                message + losses(updates.key()),
                List.of(new Fix("Rank the latest count of each key", changes))));
    }

    private Advice byArrival(String step, ResultWindow window) {
        List<ResultColumn> bounds = window.bounds().isEmpty() ? List.of(window.time()) : List.of();
        if (window.isSession()) {
            List<CardFix> changes = new ArrayList<>(keeping(bounds));
            changes.add(new CardFix.Unset(TIME));
            return new Advice(
                    TIME,
                    0,
                    "By the time of arrival it ranks whatever sessions of %s come in %s, whenever they ended%s"
                            .formatted(step, values.text(WINDOW), losses(bounds)),
                    List.of(new Fix("Rank the sessions that end in each window", changes)));
        }
        return new Advice(
                TIME,
                0,
                "By the time of arrival it ranks whatever comes in %s, and so mixes or divides the %s windows of %s%s"
                        .formatted(values.text(WINDOW), StateSignature.of(window.length()), step, losses(bounds)),
                List.of(useInputWindows("Rank each window of " + step, keeping(bounds))));
    }

    /**
     * Warns where one window ranks several input windows together. That is fine if the user chose it, as for the top
     * hours of each day.
     */
    private Optional<Advice> aboutMixedWindows(String step, ResultWindow window, Duration length) {
        if (window.isSession()
                || !window.bounds().contains(values.text(TIME))
                || window.slide().isZero()
                || length.compareTo(window.slide()) <= 0) {
            return Optional.empty();
        }
        String lead = "Each %s it ranks several %s windows of %s together"
                .formatted(values.text(WINDOW), StateSignature.of(window.length()), step);
        Fix each = new Fix(
                "Rank each window of " + step,
                new CardFix.Assign(WINDOW, new Value.Text(StateSignature.of(window.slide()))));
        if (length.toMillis() % window.slide().toMillis() != 0) {
            return Optional.of(new Advice(WINDOW, 0, lead + ", and not always the same number of them", List.of(each)));
        }
        if (values.isSet(ONE_PER) || values.isSet(LATEST_PER)) {
            return Optional.empty();
        }
        if (window.overlaps()) {
            return Optional.of(new Advice(
                    WINDOW, 0, lead + ". They overlap, so the same tuples can take several ranks", List.of(each)));
        }
        Fix asItIs =
                new Fix("Set the window to " + values.text(WINDOW), new CardFix.Assign(WINDOW, values.get(WINDOW)));
        return Optional.of(new Advice(WINDOW, 0, lead + ", since no window is set", List.of(each, asItIs)))
                .filter(advice -> !setByUser.contains(WINDOW));
    }

    private static Fix useInputWindows(String name, List<CardFix> first) {
        List<CardFix> changes = new ArrayList<>(first);
        changes.addAll(List.of(new CardFix.Unset(TIME), new CardFix.Unset(WINDOW)));
        return new Fix(name, changes);
    }

    private static List<CardFix> keeping(List<ResultColumn> columns) {
        return ResultColumn.losses(columns).stream()
                .<CardFix>map(CardFix.Keep::new)
                .toList();
    }

    private static String losses(List<ResultColumn> columns) {
        return ResultColumn.losses(columns).stream()
                .map(loss -> ". " + loss.sentence())
                .collect(joining());
    }
}
