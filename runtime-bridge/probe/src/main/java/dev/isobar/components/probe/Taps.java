package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeNames;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A worker's taps, one for each wire into its bolts. */
final class Taps {
    private final Traces traces;
    private final Map<String, Tap> taps = new ConcurrentHashMap<>();

    Taps(Traces traces) {
        this.traces = traces;
    }

    Tap on(String from, String stream, String to, List<String> fields) {
        return taps.computeIfAbsent(
                ProbeNames.tapId(from, stream, to),
                id -> new Tap(new ComponentMeter.Source(from, stream), to, fields, traces));
    }

    Collection<Tap> all() {
        return taps.values();
    }
}
