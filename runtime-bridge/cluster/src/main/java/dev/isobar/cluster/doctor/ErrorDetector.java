package dev.isobar.cluster.doctor;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.components.probe.protocol.Rejection;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the components that keep reporting errors or failing tuples. Storm keeps an error forever, so age matters. */
record ErrorDetector(Observation observation) {
    static final String READ_THE_ERRORS = "Open its errors for the stack trace and the log, and mend the cause.";

    private static final long FRESH_SECONDS = 30;

    /** Errors within this span count as a single incident. */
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

    /**
     * Whether the errors, newest first, are still occurring: the last is within {@link #FRESH_SECONDS} or three mean
     * gaps.
     */
    private boolean areOngoing(List<ReportedError> errors) {
        long gap = span(errors) / Math.max(1, errors.size() - 1);
        return !errors.isEmpty() && observation.secondsSince(errors.get(0)) <= Math.max(FRESH_SECONDS, 3 * gap);
    }

    private static long span(List<ReportedError> errors) {
        if (errors.isEmpty()) {
            return 0;
        }
        Instant oldest = errors.get(errors.size() - 1).time();
        return Duration.between(oldest, errors.get(0).time()).toSeconds();
    }

    /** Those that fail tuples come first, and those that only reject records, which holds nothing up, come last. */
    Stream<Finding> findings() {
        return observation.latest().components().stream()
                .map(LiveComponent::reading)
                .sorted(Comparator.comparing((ComponentReading component) ->
                                failures(component).isEmpty())
                        .thenComparing(component -> component
                                .lastError()
                                .flatMap(ReportedError::rejection)
                                .isPresent()))
                .flatMap(component -> of(component).stream());
    }

    private Optional<Finding> of(ComponentReading component) {
        String id = component.id();
        List<ReportedError> errors = observation
                .errorsOfEpisode(id)
                .filter(error -> !error.isFatal())
                .toList();
        boolean fresh = areOngoing(errors);
        Optional<String> failures = failures(component);
        if (failures.isEmpty() && !(fresh && errors.size() >= 3 && span(errors) >= BURST_SECONDS)) {
            return Optional.empty();
        }
        String reports = fresh ? reported(errors) : "reports no error";
        return Optional.of(
                new Finding(
                        Finding.Kind.ERRORS,
                        id,
                        id + " " + failures.map(text -> text + ", and ").orElse("") + reports + ".",
                        fresh
                                ? READ_THE_ERRORS
                                : "Read its log, and have it call reportError where it fails a tuple. A spout may replay a failed tuple for ever."));
    }

    private String reported(List<ReportedError> errors) {
        long ago = observation.secondsSince(errors.get(0));
        String count = errors.size() == 1
                ? "an error"
                : "at least " + errors.size() + " errors in " + NumberText.seconds(span(errors) + ago);
        return "has reported %s, the last %s ago: %s".formatted(count, NumberText.seconds(ago), cause(errors.get(0)));
    }

    private Optional<String> failures(ComponentReading component) {
        return component.kind() == ComponentKind.BOLT
                ? recentFailures(component.id()).or(() -> nothingButFailures(component.id()))
                : Optional.empty();
    }

    /** Needs no second report, which without the probe is a minute away. */
    private Optional<String> nothingButFailures(String id) {
        Totals totals = observation.last().totals(id);
        return totals.failed() > 0
                        && totals.acked() == 0
                        && !observation.latest().verdict().state().isFine()
                ? Optional.of("has failed " + NumberText.count(totals.failed(), "tuple") + " and acked none")
                : Optional.empty();
    }

    /** Present if the bolt's failed count rose in several reports, some time apart, and recently. */
    private Optional<String> recentFailures(String id) {
        List<LoadSample> samples = observation.samples();
        long[] rises = IntStream.range(1, samples.size())
                .filter(i -> samples.get(i).totals(id).failed()
                        > samples.get(i - 1).totals(id).failed())
                .mapToLong(i -> samples.get(i).second())
                .toArray();
        long interval = observation.latest().vitals().isPresent()
                ? 1
                : observation.latest().reading().config().reportInterval().toSeconds();
        if (rises.length < (interval >= FRESH_SECONDS ? 2 : 3)
                || rises[rises.length - 1] - rises[0] < BURST_SECONDS
                || observation.last().second() - rises[rises.length - 1] > Math.max(FRESH_SECONDS, interval)) {
            return Optional.empty();
        }
        Totals grown = observation.growth(id);
        return Optional.of("has failed %s of its last %s tuples"
                .formatted(NumberText.count((double) grown.failed()), NumberText.count((double)
                        Math.max(grown.failed(), grown.executed()))));
    }
}
