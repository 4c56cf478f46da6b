package dev.isobar.cluster.doctor;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The recent samples and errors of one topology. It is immutable, and bounded however long the watch lasts. */
public final class Observation {
    /** Errors further apart than this belong to separate episodes. */
    static final long EPISODE_SECONDS = 600;

    private static final long SHORTEST_MEMORY_SECONDS = 60;
    private static final long LONGEST_MEMORY_SECONDS = 300;
    private static final long RATE_WINDOW_SECONDS = 15;
    private static final long LEAST_STEADY_SECONDS = 8;
    private static final int ERRORS_PER_COMPONENT = 30;

    /** A built-in source keeps a few seconds of records in flight at most. */
    private static final double IN_FLIGHT_SECONDS = 5;

    private static final BinaryOperator<ReportedError> LONGER_TRACE = BinaryOperator.maxBy(
            Comparator.comparingInt(error -> error.stackTrace().length()));

    private final LiveTopology latest;
    private final List<LoadSample> samples;
    private final Map<String, List<ReportedError>> errors;
    private final long placedAt;
    private final Optional<LoadSample> means;

    private Observation(
            LiveTopology latest,
            List<LoadSample> samples,
            Map<String, List<ReportedError>> errors,
            long placedAt,
            Optional<LoadSample> means) {
        this.latest = latest;
        this.samples = samples;
        this.errors = errors;
        this.placedAt = placedAt;
        this.means = means;
    }

    /**
     * Starts an observation. Every reading must have the current rates, as {@link TopologyWatch#refresh()} gives them.
     */
    public static Observation of(LiveTopology first) {
        return new Observation(first, List.of(), Map.of(), 0, Optional.empty()).and(first);
    }

    /** Adds a reading. A reading of another topology starts a new observation. */
    public Observation and(LiveTopology next) {
        TopologySummary summary = next.reading().summary();
        if (!summary.id().equals(latest.reading().summary().id())) {
            return of(next);
        }
        LoadSample sample = LoadSample.of(next);
        TopologyConfig config = next.reading().config();
        // A tuple times out within twice the timeout, so a stalled spout fails some at least that often.
        long memory = Math.min(
                LONGEST_MEMORY_SECONDS,
                SHORTEST_MEMORY_SECONDS
                        + Math.max(
                                config.messageTimeout().toSeconds(),
                                config.reportInterval().toSeconds()));
        boolean continues = continuesIn(next);
        List<LoadSample> kept = Stream.concat(
                        samples.stream()
                                .filter(old -> continues
                                        && old.second() < sample.second()
                                        && old.second() >= sample.second() - memory),
                        Stream.of(sample))
                .toList();
        boolean placed = !next.reading().workers().isEmpty() || summary.status() == TopologyStatus.REBALANCING;
        return new Observation(next, kept, errorsWith(next), placed ? sample.second() : placedAt, Optional.empty());
    }

    /**
     * With Storm's means over a time window, from {@link TopologyWatch#over}, to stand in for the present
     * rates. It is for a watch that must end before a second report.
     */
    public Observation orMeans(LiveTopology windowed) {
        return new Observation(latest, samples, errors, placedAt, Optional.of(LoadSample.of(windowed)));
    }

    public LiveTopology latest() {
        return latest;
    }

    /** Since the executors last started or moved, oldest first. */
    List<LoadSample> samples() {
        return samples;
    }

    LoadSample first() {
        return samples.get(0);
    }

    LoadSample last() {
        return samples.get(samples.size() - 1);
    }

    /** How much a component's counts grew from the first sample to the last. */
    Totals growth(String component) {
        return last().totals(component).minus(first().totals(component));
    }

    /**
     * The rate at which records arrive for a source that falls behind: those acked, and those added to its lag. Absent unless
     * the lag ends wholly above where it began, and above the records in flight, which come and go.
     */
    OptionalDouble offeredTo(String source) {
        List<LoadSample> known = samples.stream()
                .filter(sample -> sample.lags().containsKey(source) && sample.isSteady())
                .toList();
        if (known.size() < 3) {
            return OptionalDouble.empty();
        }
        ToLongFunction<LoadSample> lag = sample -> sample.lags().getOrDefault(source, 0L);
        LoadSample from = known.get(0);
        LoadSample to = known.get(known.size() - 1);
        double seconds = (double) (to.second() - from.second());
        double acked = (double) to.totals(source).minus(from.totals(source)).acked() / seconds;
        long began = known.stream().limit(known.size() / 3).mapToLong(lag).max().orElseThrow();
        long ended = known.stream()
                .skip(known.size() - known.size() / 3)
                .mapToLong(lag)
                .min()
                .orElseThrow();
        return seconds >= LEAST_STEADY_SECONDS && ended > began && (double) ended > IN_FLIGHT_SECONDS * acked
                ? OptionalDouble.of(acked + (double) (lag.applyAsLong(to) - lag.applyAsLong(from)) / seconds)
                : OptionalDouble.empty();
    }

    /** The samples that the rates are judged by. Empty until there are enough. */
    List<LoadSample> steady() {
        int from = samples.size();
        while (from > 0
                && samples.get(from - 1).isSteady()
                && samples.get(from - 1).second() >= last().second() - RATE_WINDOW_SECONDS) {
            from--;
        }
        List<LoadSample> run = samples.subList(from, samples.size());
        boolean oneReportIsEnough = latest.vitals().isEmpty()
                && latest.reading().config().reportInterval().toSeconds() >= RATE_WINDOW_SECONDS;
        return !run.isEmpty()
                        && (oneReportIsEnough || last().second() - run.get(0).second() >= LEAST_STEADY_SECONDS)
                ? run
                : means.filter(LoadSample::isSteady).stream().toList();
    }

    /** Newest first. Storm UI often gives only the last error, so they are gathered across readings. */
    List<ReportedError> errors(String component) {
        return errors.getOrDefault(component, List.of());
    }

    /** The errors of the last {@link #EPISODE_SECONDS}, newest first. */
    Stream<ReportedError> errorsOfEpisode(String component) {
        return errors(component).stream().filter(error -> secondsSince(error) <= EPISODE_SECONDS);
    }

    /** By the cluster's clock where that is known, since this computer's may differ. */
    long secondsSince(ReportedError error) {
        return Math.max(
                0,
                Duration.between(error.time(), latest.reading().clusterTime()).toSeconds());
    }

    long secondsWithoutWorkers() {
        return last().second() - placedAt;
    }

    private boolean continuesIn(LiveTopology next) {
        return next.restarts() == latest.restarts()
                && next.vitals().isPresent() == latest.vitals().isPresent()
                && LoadSample.age(next) >= LoadSample.age(latest)
                && placement(next).equals(placement(latest));
    }

    private static List<String> placement(LiveTopology live) {
        return live.components().stream()
                .flatMap(component -> component.reading().executorReadings().stream())
                .map(executor -> executor.id() + executor.worker())
                .toList();
    }

    private Map<String, List<ReportedError>> errorsWith(LiveTopology next) {
        Map<String, List<ReportedError>> all = new HashMap<>(errors);
        for (LiveComponent component : next.components()) {
            if (!component.reading().errors().isEmpty()) {
                // Keeps the longest trace for each second. The topology's page cuts a trace short, and the component's
                // does not.
                NavigableMap<Instant, ReportedError> bySecond = new TreeMap<>(Comparator.reverseOrder());
                Stream.concat(errors(component.id()).stream(), component.reading().errors().stream())
                        .forEach(error -> bySecond.merge(error.time(), error, LONGER_TRACE));
                all.put(
                        component.id(),
                        bySecond.values().stream().limit(ERRORS_PER_COMPONENT).toList());
            }
        }
        return all;
    }
}
