package dev.isobar.app.operate.monitor;

import dev.isobar.cluster.live.LiveTopology;
import javafx.event.Event;
import javafx.event.EventType;

/** Asks the window to look inside the selected card's state. */
public final class StateRequest extends Event {
    public static final EventType<StateRequest> TYPE = new EventType<>("STATE_REQUEST");
    private static final long serialVersionUID = 1;

    StateRequest() {
        super(TYPE);
    }

    /** Whether the probe reports the card as one that keeps state. */
    public static boolean isOffered(LiveTopology live, String card) {
        return live.vitals()
                .flatMap(all -> all.component(card))
                .flatMap(vitals -> vitals.progress().state())
                .isPresent();
    }
}
