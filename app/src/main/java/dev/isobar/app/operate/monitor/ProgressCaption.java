package dev.isobar.app.operate.monitor;

import dev.isobar.cluster.doctor.NumberText;
import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.SplitLag;
import dev.isobar.cluster.vitals.StateVitals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How far a source or a stateful step has got, in words. */
record ProgressCaption(ComponentProgress progress) {

    /** The lines below a card; empty for a card that reports no progress. */
    String lines() {
        List<String> lines = new ArrayList<>();
        lag().ifPresent(lag -> lines.add("lag " + lag));
        progress.state().ifPresent(state -> {
            String windows = state.openWindows() > 0 ? count(state.openWindows(), "window") + " · " : "";
            lines.add(windows + count(state.keys(), "key") + " · " + size(state));
            state.watermark().ifPresent(time -> lines.add("watermark " + LiveNumbers.clock(time)));
            state.heldBy().ifPresent(input -> lines.add("waits for " + input));
        });
        return String.join("\n", lines);
    }

    /** The same as rows of a table. */
    Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        lag().ifPresent(lag -> facts.put("Lag", lag));
        progress.state().ifPresent(state -> {
            state.watermark().ifPresent(time -> facts.put("Watermark", LiveNumbers.clock(time)));
            state.heldBy().ifPresent(input -> facts.put("Waits for", input));
            facts.put("Open windows", LiveNumbers.whole(state.openWindows()));
            facts.put("Keys", LiveNumbers.whole(state.keys()));
            facts.put("State", size(state));
        });
        progress.sink().ifPresent(sink -> facts.put("Rows waiting", LiveNumbers.whole(sink.waiting())));
        return facts;
    }

    private Optional<String> lag() {
        long lag = progress.splits().stream().mapToLong(SplitLag::lag).sum();
        return progress.splits().stream()
                .findFirst()
                .map(split -> split.unit() == SplitLag.Unit.BYTES ? NumberText.bytes(lag) : count(lag, "record"));
    }

    private static String size(StateVitals state) {
        return NumberText.bytes(state.bytes()) + (state.full() ? ", full" : "");
    }

    private static String count(long count, String noun) {
        return LiveNumbers.whole(count) + " " + noun + (count == 1 ? "" : "s");
    }
}
