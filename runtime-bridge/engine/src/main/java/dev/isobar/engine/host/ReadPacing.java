package dev.isobar.engine.host;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.apache.storm.Config;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.ObjectReader;

/** Decides whether a source task may read now, and how much: by its {@link Throttle}, and by what its bundles allow under way. */
final class ReadPacing {
    /** Between two nextTuple() calls Storm polls the ackers' queue, which costs about as much as a record. */
    private static final int RECORDS_PER_CALL = 64;

    private final Environment environment;
    private final InFlightTuples inFlight;
    private final Throttle throttle;
    private final BundleSizer sizer;
    private final boolean pacedByAcks;
    private int bundleSize = 1;
    private int left;

    ReadPacing(Map<String, Object> config, TopologyContext task, OptionalDouble rate, InFlightTuples inFlight) {
        int tasks = Tasks.count(task);
        this.environment = Environment.of(task);
        this.inFlight = inFlight;
        this.throttle = new Throttle(
                Duration.ofSeconds(task.maxTopologyMessageTimeout()),
                rate.stream().map(all -> all / tasks).findFirst(),
                environment::nanos);
        this.sizer = new BundleSizer(
                task,
                ObjectReader.getInt(config.get(Config.TOPOLOGY_MAX_SPOUT_PENDING), Integer.MAX_VALUE),
                environment.nanos());
        this.pacedByAcks = !Objects.equals(config.get(SourceSpout.PACED_BY_ACKS), false);
    }

    /** Whether the first record of a call may be read. A yes uses up its turn. */
    boolean admitFirst() {
        bundleSize = inFlight.canBundle() ? environment.bundleSize(sizer.size(environment.nanos())) : 1;
        left = Math.max(RECORDS_PER_CALL, bundleSize);
        return sizer.hasRoom(inFlight) && throttle.admit(load());
    }

    /** A bundle is filled even past the limit of what is under way, or the last ones would be small. */
    boolean admitAnother() {
        return --left > 0 && (bundleSize > 1 || sizer.hasRoom(inFlight)) && throttle.admitAnother(load());
    }

    /** How many records this call may put in bundles, or 1 if it emits each by itself. */
    int bundleSize() {
        return bundleSize;
    }

    /** Gives back the turn of a read that brought no new record. */
    void refund() {
        throttle.refund();
    }

    /** After a no: whether it is for the records under way, and not for the source's own rate. */
    boolean holdsBack() {
        return !sizer.hasRoom(inFlight) || (pacedByAcks && throttle.holdsBack(inFlight.count()));
    }

    void acked(int records) {
        throttle.acked(records);
        sizer.acked(records);
    }

    void failed() {
        throttle.failed();
    }

    private int load() {
        return pacedByAcks ? inFlight.count() : 0;
    }
}
