package dev.isobar.app.operate.trace;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.whole;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.workflows.trace.HeldState;
import dev.isobar.workflows.trace.RowText;
import dev.isobar.workflows.trace.StateFinder;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** Finds a key in a running card, and shows what is held for it. */
public final class StatePane extends BorderPane {
    private record Opened(WatchedTopology watched, String card) {}

    private final StateFinder finder;
    private final Background background;
    private final ObjectProperty<Opened> opened = new SimpleObjectProperty<>();
    private final HBox bar = row("pane-bar");
    private final Label summary = paragraph("", "log-note");
    private final List<TextField> key = new ArrayList<>();
    private final TextTable<HeldState.Entry> entries = new TextTable<>(entry -> entry, "");
    private final Action find = new Action("Find", this::find).icon("fth-search");
    private final Action close =
            new Action("Close State", this::close).icon("fth-x").when(isOpen());
    private Background.Job asking = Background.Job.NONE;

    /** Closes once {@code inFront} is another run. */
    public StatePane(StateFinder finder, ObservableValue<WatchedTopology> inFront, Background background) {
        this.finder = finder;
        this.background = background;
        entries.text("Held", 5, HeldState.Entry::what)
                .text("Values", 6, entry -> RowText.typed(entry.values()))
                .text("Changed", 1.5, HeldState.Entry::changed)
                .setAccessibleText("What is held for the key");
        getStyleClass().add("held-state");
        setTop(column("state-tools", bar, growing(summary)));
        setMinSize(0, 0);
        inFront.subscribe(now -> {
            if (opened.get() != null && (now == null || !now.is(opened.get().watched()))) {
                close();
            }
        });
    }

    public Action closing() {
        return close;
    }

    public ObservableValue<Boolean> isOpen() {
        return opened.map(any -> true).orElse(false);
    }

    public void open(WatchedTopology watched, String card) {
        asking.cancel();
        opened.set(new Opened(watched, card));
        key.clear();
        fillBar(card, List.of());
        if (watched.cluster().isReadOnly()) {
            tell(
                    "fth-lock",
                    "This cluster's profile is read-only",
                    "Looking inside state changes a log level in the workers, and makes them write values to disk.");
            return;
        }
        tell("fth-clock", "Asking the workers…", "");
        asking = background.run(
                () -> finder.keyOf(watched.connection(), watched.topology().id(), card), this::askForKey, this::fail);
    }

    private void askForKey(List<String> fields) {
        List<Node> controls = new ArrayList<>();
        for (String field : fields) {
            TextField value = new TextField();
            value.setAccessibleText("Key: " + field);
            value.setOnAction(entered -> find());
            key.add(value);
            controls.addAll(List.of(whole(field, "help"), value));
        }
        controls.add(find.button(Styles.SMALL));
        fillBar(opened.get().card(), controls);
        if (fields.isEmpty()) {
            find();
        } else {
            tell(
                    "fth-search",
                    "Type a key, and press Find",
                    "The worker writes what it holds for that key beside its log, and deletes it once it is read.");
            key.get(0).requestFocus();
        }
    }

    private void fillBar(String card, List<Node> controls) {
        bar.getChildren().setAll(label("Inside " + card, "name"));
        bar.getChildren().addAll(controls);
        bar.getChildren().addAll(growing(label("")), close.iconButton());
    }

    private void find() {
        asking.cancel();
        Opened now = opened.get();
        List<String> values = key.stream().map(TextField::getText).toList();
        tell("fth-clock", "Asking the workers…", "");
        asking = background.run(
                () -> finder.find(
                        now.watched().connection(), now.watched().topology().id(), now.card(), values),
                this::show,
                this::fail);
    }

    private void show(HeldState held) {
        String asOf = " As of " + LiveNumbers.time(held.at()) + ".";
        switch (held.finding()) {
            case NOTHING_HELD -> tell("fth-inbox", held.summary(), "Every task of the card has answered." + asOf);
            case NO_ANSWER -> tell("fth-alert-triangle", "No answer", held.summary());
            case HELD -> {
                say(summary, held.summary() + asOf);
                entries.show(held.entries());
                setCenter(entries);
            }
        }
    }

    private void fail(String reason) {
        tell("fth-alert-triangle", "Cannot look inside " + opened.get().card(), reason);
    }

    private void tell(String icon, String title, String advice) {
        say(summary, "");
        entries.show(List.of());
        setCenter(placeholder(icon, title, advice));
    }

    private void close() {
        asking.cancel();
        entries.show(List.of());
        opened.set(null);
    }
}
