package dev.isobar.cluster.history;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses what history may store of configs and errors. No pattern can recognise a secret or tuple data, so this is an
 * allow list.
 */
final class Redaction {

    private static final String HOOKS = "topology.auto.task.hooks";
    private static final Set<String> NUMBERS = Set.of(
            "executor.metrics.frequency.secs",
            "topology.acker.executors",
            "topology.max.spout.pending",
            "topology.message.timeout.secs",
            "topology.stats.sample.rate",
            "topology.workers");
    private static final Pattern NUMBER = Pattern.compile("[-\\d.eE]{1,24}");

    private static final String CAUSED_BY = "Caused by: ";
    private static final Pattern EXCEPTION = Pattern.compile("(?:[a-z][\\w]{0,60}\\.){0,20}[A-Z][\\w$]{0,120}(?=:|$)");
    private static final Pattern THROWABLE_NAME = Pattern.compile(".*(Exception|Error|Throwable)");
    private static final Pattern FRAME = Pattern.compile(
            "\tat [\\p{L}\\p{N}_$./@<>-]{1,300}\\((?:[\\p{L}\\p{N}_$]{1,120}\\.\\w{1,8}(?::\\d{1,7})?|Native Method|Unknown Source)\\)");
    private static final int FRAMES_PER_CAUSE = 12;
    private static final int MOST_LINES = 80;

    private Redaction() {}

    /** The settings that say how to read the numbers, and the plan, which has only the cards' names, types and places. */
    static Map<String, String> of(TopologyConfig config) {
        Map<String, String> kept = new TreeMap<>();
        NUMBERS.forEach(
                key -> config.get(key).filter(NUMBER.asMatchPredicate()).ifPresent(value -> kept.put(key, value)));
        config.plan().ifPresent(plan -> kept.put(ConfigKeys.PLAN, plan));
        if (config.hasProbe()) {
            kept.put(HOOKS, ProbeNames.HOOK_CLASS);
        }
        return kept;
    }

    /**
     * The exceptions' classes and frames, without their messages, which often quote a record or a password. The first
     * line stays a prefix of the original, so that the error can still be found in the log.
     */
    static String of(ReportedError error) {
        Stream.Builder<String> kept = Stream.<String>builder()
                .add(exception(error))
                .add("(History keeps no messages. The worker's log has them.)");
        int frames = 0;
        for (String line : error.stackTrace().lines().skip(1).toList()) {
            if (line.startsWith(CAUSED_BY)) {
                className(line.substring(CAUSED_BY.length())).ifPresent(cause -> kept.add(CAUSED_BY + cause));
                frames = 0;
            } else if (frames < FRAMES_PER_CAUSE && FRAME.matcher(line).matches()) {
                kept.add(line);
                frames++;
            }
        }
        return kept.build().limit(MOST_LINES).collect(joining("\n"));
    }

    /** The class of the outermost exception. */
    static String exception(ReportedError error) {
        return className(error.headline()).orElse("Error");
    }

    private static Optional<String> className(String line) {
        Matcher name = EXCEPTION.matcher(line);
        return Optional.of(name)
                .filter(Matcher::lookingAt)
                .map(Matcher::group)
                .filter(found ->
                        found.contains(".") || THROWABLE_NAME.matcher(found).matches());
    }
}
