package dev.isobar.app.operate.clusters;

import dev.isobar.cluster.health.Verdict;
import java.util.Locale;
import org.kordamp.ikonli.javafx.FontIcon;

/** The sign of a verdict in a list. Each state has its own shape, so colour is not the only sign. */
public final class VerdictIcon extends FontIcon {
    public VerdictIcon(Verdict.State state) {
        super(
                switch (state) {
                    case FAILING -> "fth-alert-octagon";
                    case DEGRADED -> "fth-alert-triangle";
                    case UNKNOWN -> "fth-help-circle";
                    case STARTING -> "fth-clock";
                    case PAUSED -> "fth-pause";
                    case IDLE -> "fth-moon";
                    case HEALTHY -> "fth-activity";
                });
        getStyleClass().add("verdict-" + state.name().toLowerCase(Locale.ROOT));
    }
}
