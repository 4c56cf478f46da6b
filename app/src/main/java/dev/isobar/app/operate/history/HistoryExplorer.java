package dev.isobar.app.operate.history;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.StoredHistory;
import dev.isobar.cluster.live.Poller;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Lists the topologies that have a history, the latest first. It takes no room while there are none. */
public final class HistoryExplorer extends VBox {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(5);

    private final History history;
    private final Consumer<HistoryKey> open;
    private final Consumer<HistoryKey> forget;
    private final VBox entries = column("entries");
    private final Label fault = paragraph("", "hint", "fault");
    private final Map<HistoryKey, StoredHistory> stored = new HashMap<>();
    private Background.Job polling = Background.Job.NONE;

    public HistoryExplorer(History history, Consumer<HistoryKey> open, Consumer<HistoryKey> forget) {
        this.history = history;
        this.open = open;
        this.forget = forget;
        getStyleClass().add("histories");
        getChildren().add(Nodes.section("HISTORY", column("entries", fault, entries)));
        Nodes.show(this, false);
    }

    /** Reads the list at once, and again while it is shown. */
    public void setShown(boolean shown) {
        polling.cancel();
        if (shown) {
            polling = ViewPoller.start(history::subjects, POLL_INTERVAL, this::receive);
        }
    }

    private void receive(Poller.Update<List<StoredHistory>> update) {
        say(fault, update.failure().map(Throwable::getMessage).orElse(""));
        List<StoredHistory> found = update.value().orElse(List.of());
        Set<HistoryKey> before = Set.copyOf(stored.keySet());
        stored.clear();
        found.forEach(entry -> stored.put(entry.historyKey(), entry));
        // Rebuilt only when the set changes: two watched topologies take turns at being the latest, and their rows
        // would keep swapping.
        if (!stored.keySet().equals(before)) {
            entries.getChildren()
                    .setAll(found.stream()
                            .map(entry -> entry(entry.historyKey()))
                            .toList());
        }
        Nodes.show(this, !found.isEmpty() || update.failure().isPresent());
    }

    private Node entry(HistoryKey historyKey) {
        Button entry = new Action(
                        historyKey.topology() + (historyKey.isInSandbox() ? "" : " · " + historyKey.place()),
                        () -> open.accept(historyKey))
                .icon("fth-rotate-ccw")
                .entry();
        explain(
                entry,
                () -> Optional.ofNullable(stored.get(historyKey))
                        .map(HistoryExplorer::describe)
                        .orElse(""));
        Button remove = new Action("Forget " + historyKey.title() + "…", () -> forget.accept(historyKey))
                .icon("fth-trash-2")
                .iconButton();
        return row("past-topology", growing(entry), remove);
    }

    private static String describe(StoredHistory past) {
        return past.historyKey().title() + "\n" + LiveNumbers.time(past.first()) + " to "
                + LiveNumbers.time(past.last());
    }
}
