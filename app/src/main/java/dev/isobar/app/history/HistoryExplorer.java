package dev.isobar.app.history;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.explain;
import static dev.isobar.app.look.Parts.growing;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.row;
import static dev.isobar.app.look.Parts.say;

import dev.isobar.app.action.Action;
import dev.isobar.app.background.Background;
import dev.isobar.app.background.Polls;
import dev.isobar.app.look.Parts;
import dev.isobar.app.monitor.Numbers;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Kept;
import dev.isobar.cluster.history.Subject;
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
    private final Consumer<Subject> open;
    private final Consumer<Subject> forget;
    private final VBox entries = column("entries");
    private final Label fault = paragraph("", "hint", "fault");
    private final Map<Subject, Kept> kept = new HashMap<>();
    private Background.Job polling = Background.Job.NONE;

    public HistoryExplorer(History history, Consumer<Subject> open, Consumer<Subject> forget) {
        this.history = history;
        this.open = open;
        this.forget = forget;
        getStyleClass().add("histories");
        getChildren().add(Parts.section("HISTORY", column("entries", fault, entries)));
        Parts.show(this, false);
    }

    /** Reads the list at once, and again while it is shown. */
    public void setShown(boolean shown) {
        polling.cancel();
        if (shown) {
            polling = Polls.start(history::subjects, POLL_INTERVAL, this::receive);
        }
    }

    private void receive(Poller.Update<List<Kept>> update) {
        say(fault, update.failure().map(Throwable::getMessage).orElse(""));
        List<Kept> found = update.value().orElse(List.of());
        Set<Subject> before = Set.copyOf(kept.keySet());
        kept.clear();
        found.forEach(one -> kept.put(one.subject(), one));
        // Two that are being watched take turns at being the latest, and must not swap under the pointer.
        if (!kept.keySet().equals(before)) {
            entries.getChildren()
                    .setAll(found.stream().map(one -> entry(one.subject())).toList());
        }
        Parts.show(this, !found.isEmpty() || update.failure().isPresent());
    }

    private Node entry(Subject subject) {
        Button entry = new Action(
                        subject.topology() + (subject.isInSandbox() ? "" : " · " + subject.place()),
                        () -> open.accept(subject))
                .icon("fth-rotate-ccw")
                .entry();
        explain(
                entry,
                () -> Optional.ofNullable(kept.get(subject))
                        .map(one -> "%s\n%s to %s"
                                .formatted(subject.title(), Numbers.time(one.first()), Numbers.time(one.last())))
                        .orElse(""));
        Button remove = new Action("Forget " + subject.title() + "…", () -> forget.accept(subject))
                .icon("fth-trash-2")
                .iconButton();
        return row("past-topology", growing(entry), remove);
    }
}
