package dev.isobar.cluster.doctor;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToIntFunction;

/**
 * The executors that every bolt needs for one rate.
 *
 * @param target tuples per second, over all spouts
 * @param needs in topological order
 */
public record Sizing(double target, Basis basis, List<Need> needs) {
    /** Where the target comes from. */
    public enum Basis {
        GIVEN("the rate asked for"),
        OFFERED("the offered rate"),
        ASSUMED("twice the present rate, since the offered one is unknown");

        private final String phrase;

        Basis(String phrase) {
            this.phrase = phrase;
        }

        /** Text that follows the rate and a comma in a sentence. */
        public String phrase() {
            return phrase;
        }
    }

    /**
     * One bolt.
     *
     * @param ceiling the most executors that would help it with its present tasks
     * @param trueRate the tuples that one of its threads gets through per second of work, where that can be measured
     * @param selectivity the tuples that it emits for each that it takes
     * @param demand the tuples per second that reach it at the target
     * @param needed the executors that it needs, which can be fewer than it has
     * @param obstacle why more executors would not help, if it needs more and they would not; otherwise empty
     */
    public record Need(
            String component,
            int executors,
            int tasks,
            int ceiling,
            OptionalDouble trueRate,
            OptionalDouble selectivity,
            double demand,
            int needed,
            String obstacle) {
        public boolean grows() {
            return needed > executors;
        }
    }

    /** Reads a target as the user writes it. Throws {@link IllegalArgumentException}, with a sentence for the user. */
    public static double parseTarget(String text) {
        String digits = text.strip().replaceFirst("/s$", "");
        double rate = digits.matches("(\\d{1,9}|\\d{1,3}(,\\d{3}){1,2})(\\.\\d{1,6})?")
                ? Double.parseDouble(digits.replace(",", ""))
                : 0;
        if (rate == 0) {
            throw new IllegalArgumentException("A target rate is a number of tuples per second above 0, such as 5000.");
        }
        return rate;
    }

    /** The bolts that need more executors, and how many. None is given fewer, since the rate may peak above the target. */
    public Map<String, Integer> changes() {
        return changes(Need::needed);
    }

    /** As much of {@link #changes()} as a rebalance can do. */
    public Map<String, Integer> changesWithinTasks() {
        return changes(need -> Math.min(need.needed, need.ceiling));
    }

    public boolean takesRedeploy() {
        return !changes().equals(changesWithinTasks());
    }

    /** A sentence for each bolt that needs more executors than it has tasks. */
    public String lackOfTasks() {
        return needs.stream()
                .filter(need -> need.needed > need.tasks)
                .map(need -> "%s needs %d executors, and has tasks for %d."
                        .formatted(need.component, need.needed, need.tasks))
                .collect(joining(" "));
    }

    /** A sentence for each bolt that more executors would not help. */
    public List<String> obstacles() {
        return needs.stream()
                .filter(need -> !need.obstacle.isEmpty())
                .map(need -> "More executors will not help %s: %s.".formatted(need.component, need.obstacle))
                .toList();
    }

    Optional<Need> need(String component) {
        return needs.stream().filter(need -> need.component.equals(component)).findFirst();
    }

    private Map<String, Integer> changes(ToIntFunction<Need> wanted) {
        Map<String, Integer> changes = new LinkedHashMap<>();
        needs.stream()
                .filter(need -> wanted.applyAsInt(need) > need.executors)
                .forEach(need -> changes.put(need.component, wanted.applyAsInt(need)));
        return changes;
    }
}
