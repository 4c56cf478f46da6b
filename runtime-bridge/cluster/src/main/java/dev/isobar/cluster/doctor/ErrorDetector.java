package dev.isobar.cluster.doctor;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.components.probe.protocol.Rejection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the components that keep reporting errors or failing tuples. Storm keeps an error for good, so age matters. */
record ErrorDetector(Observation seen) {
    /** Errors further apart than this are not one trouble. */
    static final long EPISODE_SECONDS = 600;

    private static final long FRESH_SECONDS = 30;

    /** A burst that is over within this time happened once. */
    private static final long BURST_SECONDS = 10;

    private static final Pattern WRAPPERS =
            Pattern.compile("^(java\\.lang\\.RuntimeException: )+(?=[\\w$]+(\\.[\\w$]+)+(:|$))");
    private static final Pattern PACKAGE = Pattern.compile("^([a-z_]\\w*\\.)+(" + Rejection.EXCEPTION + ": )?");

    /** Such as {@code SQLException: Connection refused}. */
    static String cause(ReportedError error) {
        return Causes.firstLine(
                PACKAGE.matcher(WRAPPERS.matcher(error.headline()).replaceFirst(""))
                        .replaceFirst(""));
    }

    /** Whether errors, newest first, have yet to stay away for much longer than they used to. */
    static boolean goOn(Observation seen, List<ReportedError> errors, long leastSeconds) {
        long gap = span(errors) / Math.max(1, errors.size() - 1);
        return !errors.isEmpty() && seen.secondsSince(errors.get(0)) <= Math.max(leastSeconds, 3 * gap);
    }

    private static long span(List<ReportedError> errors) {
        return errors.isEmpty()
                ? 0
                : Duration.between(
                                errors.get(errors.size() - 1).time(),
                                errors.get(0).time())
                        .toSeconds();
    }

    Stream<Finding> findings() {
        return seen.latest().components().stream().flatMap(component -> of(component.reading()).stream());
    }

    private Optional<Finding> of(ComponentReading component) {
        String id = component.id();
        List<ReportedError> errors = seen.errors(id).stream()
                .filter(error -> seen.secondsSince(error) <= EPISODE_SECONDS && !CrashDetector.isFatal(error))
                .toList();
        boolean fresh = goOn(seen, errors, FRESH_SECONDS);
        Optional<String> failures = component.kind() == ComponentKind.BOLT ? failures(id) : Optional.empty();
        if (failures.isEmpty() && !(fresh && errors.size() >= 3 && span(errors) >= BURST_SECONDS)) {
            return Optional.empty();
        }
        String reports = fresh
                ? "has reported %s, the last %s ago: %s"
                        .formatted(
                                errors.size() == 1
                                        ? "an error"
                                        : "at least " + errors.size() + " errors in "
                                                + NumberText.seconds(span(errors) + seen.secondsSince(errors.get(0))),
                                NumberText.seconds(seen.secondsSince(errors.get(0))),
                                cause(errors.get(0)))
                : "reports no error";
        return Optional.of(
                new Finding(
                        Finding.Kind.ERRORS,
                        id,
                        id + " " + failures.map(text -> text + ", and ").orElse("") + reports + ".",
                        fresh
                                ? "Open its errors for the stack trace and the log, and mend the cause."
                                : "Read its log, and have it call reportError where it fails a tuple. A spout may replay a failed tuple for ever."));
    }

    /** Present where it has failed tuples in three reports, some time apart, and lately. */
    private Optional<String> failures(String id) {
        List<LoadSample> samples = seen.samples();
        long[] rises = IntStream.range(1, samples.size())
                .filter(i -> samples.get(i).totals(id).failed()
                        > samples.get(i - 1).totals(id).failed())
                .mapToLong(i -> samples.get(i).second())
                .toArray();
        long interval = seen.latest().vitals().isPresent()
                ? 1
                : seen.latest().reading().config().reportInterval().toSeconds();
        if (rises.length < (interval >= FRESH_SECONDS ? 2 : 3)
                || rises[rises.length - 1] - rises[0] < BURST_SECONDS
                || seen.last().second() - rises[rises.length - 1] > Math.max(FRESH_SECONDS, interval)) {
            return Optional.empty();
        }
        Totals grown = seen.last().totals(id).minus(samples.get(0).totals(id));
        return Optional.of("has failed %s of its last %s tuples"
                .formatted(NumberText.count((double) grown.failed()), NumberText.count((double)
                        Math.max(grown.failed(), grown.executed()))));
    }
}
