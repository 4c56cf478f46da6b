package dev.isobar.compiler.simulation;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A user's keyed step with timers. It sums up each run of a key's records that no longer gap interrupts. */
public final class Sessions implements KeyedStep {
    static final long GAP_MILLIS = 4_000;

    private static final long serialVersionUID = 1;

    @Override
    public List<String> fields() {
        return List.of("k", "window_start", "window_end", "rows", "total");
    }

    @Override
    public List<String> key() {
        return List.of("k");
    }

    @Override
    public void apply(Row row, Context session) {
        Instant at = row.get("at", Instant.class);
        Instant end = session.get("end", Instant.class);
        if (end == null) {
            session.put("start", at);
            session.put("rows", 0L);
            session.put("total", 0L);
        } else {
            session.deleteTimer(end);
        }
        session.put("rows", session.get("rows", Long.class) + 1);
        session.put("total", session.get("total", Long.class) + row.get("v", Long.class));
        session.put("end", at.plusMillis(GAP_MILLIS));
        session.setTimer(at.plusMillis(GAP_MILLIS));
    }

    @Override
    public void onTimer(Instant end, Context session) {
        session.emit(new ArrayList<>(List.of(
                session.key().get(0),
                session.get("start", Instant.class),
                end,
                session.get("rows", Long.class),
                session.get("total", Long.class))));
        session.clear();
    }
}
