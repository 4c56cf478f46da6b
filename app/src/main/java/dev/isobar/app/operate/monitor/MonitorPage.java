package dev.isobar.app.operate.monitor;

import dev.isobar.app.canvas.CanvasPage;
import dev.isobar.app.operate.clusters.VerdictIcon;
import dev.isobar.cluster.health.Verdict;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** A page that shows a topology's live numbers, which the logs, the doctor and the other bottom tabs follow. */
public interface MonitorPage extends CanvasPage {
    Monitor monitor();

    /** {@code open} is offered each opened card that has no errors to show, and says whether it has shown its results. */
    void setOnOpenResults(Predicate<String> open);

    /** Only the page in front polls, so a hidden page has no verdict to show. */
    @Override
    default ObservableValue<Node> sign() {
        return monitor().verdict().map(Verdict::state).map(VerdictIcon::new);
    }
}
