package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.label;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TimeWindow;
import java.time.Duration;

/** The period that a view's numbers cover. */
public enum TimeSpan {
    NOW("Now", Duration.ZERO, "Rates are the present ones; counts are since the executors started."),
    TEN_MINUTES("10 min", Duration.ofMinutes(10), "Counts and means of the last 10 minutes."),
    THREE_HOURS("3 h", Duration.ofHours(3), "Counts and means of the last 3 hours."),
    ONE_DAY("1 d", Duration.ofDays(1), "Counts and means of the last day."),
    ALL("All", Duration.ofDays(3650), "Counts and means since the executors started.");

    private final String label;
    private final Duration length;
    private final String meaning;

    TimeSpan(String label, Duration length, String meaning) {
        this.label = label;
        this.length = length;
        this.meaning = meaning;
    }

    public String label() {
        return label;
    }

    public String meaning() {
        return meaning;
    }

    /** How far back its charts go. */
    public Duration length() {
        return length;
    }

    LiveTopology read(TopologyWatch watch, LiveTopology now) throws ClusterException {
        return switch (this) {
            case NOW -> now;
            case TEN_MINUTES -> watch.over(now, TimeWindow.TEN_MINUTES);
            case THREE_HOURS -> watch.over(now, TimeWindow.THREE_HOURS);
            case ONE_DAY -> watch.over(now, TimeWindow.ONE_DAY);
            case ALL -> watch.over(now, TimeWindow.ALL);
        };
    }
}
