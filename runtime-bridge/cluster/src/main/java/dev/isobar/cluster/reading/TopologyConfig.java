package dev.isobar.cluster.reading;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A topology's effective config: its own settings over the cluster's.
 *
 * @param values by key, sorted; a string as it is, anything else as JSON; keys set to null are left out
 * @param fromProbe whether the reading's counts come from the probe, so that Storm's sample rate and interval do not
 *     apply
 */
public record TopologyConfig(Map<String, String> values, boolean fromProbe) {

    public TopologyConfig {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public TopologyConfig(Map<String, String> values) {
        this(values, false);
    }

    /** A copy for a reading whose counts come from the probe. */
    public TopologyConfig probed() {
        return new TopologyConfig(values, true);
    }

    /** Whether the topology was submitted with the probe on. */
    public boolean hasProbe() {
        return get("topology.auto.task.hooks")
                .filter(hooks -> hooks.contains(ProbeNames.HOOK_CLASS))
                .isPresent();
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    /** The JSON text of the {@link Plan}. Present in any topology that Isobar built, even if this Isobar cannot parse it. */
    public Optional<String> plan() {
        return get(ConfigKeys.PLAN);
    }

    /** Whether counts are estimates, multiplied up from a sample. */
    public boolean estimated() {
        return !fromProbe && number("topology.stats.sample.rate", 0.05) < 1;
    }

    /** False with no ackers. Acked, failed and complete latency are then absent, and should read "not tracked". */
    public boolean tracksAcks() {
        return number("topology.acker.executors", 1) > 0;
    }

    /** How often workers report, and so how old a count can be. */
    public Duration reportInterval() {
        return Duration.ofSeconds(fromProbe ? 1 : (long) number("executor.metrics.frequency.secs", 60));
    }

    /** How long a tuple may be in flight, and so how long a topology takes to drain. */
    public Duration messageTimeout() {
        return Duration.ofSeconds((long) number("topology.message.timeout.secs", 30));
    }

    private double number(String key, double stormDefault) {
        return get(key).filter(value -> value.matches("-?\\d+(\\.\\d+)?([eE]-?\\d+)?"))
                .map(Double::parseDouble)
                .orElse(stormDefault);
    }
}
