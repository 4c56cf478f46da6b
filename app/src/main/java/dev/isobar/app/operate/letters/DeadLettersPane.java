package dev.isobar.app.operate.letters;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.engine.redrive.ListedLetter;
import dev.isobar.workflows.interaction.Confirmation;
import dev.isobar.workflows.letters.CauseGroup;
import dev.isobar.workflows.letters.LetterListing;
import dev.isobar.workflows.letters.Redriving;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** The active topology's dead letters, by cause. It polls while it is in view. */
public final class DeadLettersPane extends BorderPane {
    private static final int MOST_DETAIL_CHARS = 400;

    private final ObservableValue<WatchedTopology> watched;
    private final Redriving redriving;
    private final Dialogs dialogs;
    private final Background background;

    private final LetterTables tables = new LetterTables(this::refresh);
    private final Label title = label("", "letters-title");
    private final Label trouble = paragraph("", "log-note");
    private final Label detail = paragraph("", "letter-detail");
    private final TextField filter = new TextField();
    private final CheckBox superseded = new CheckBox("Superseded too");
    private final HBox bar;
    private final Node tools;
    private final Node idle = placeholder(
            "fth-inbox", "Nothing is running", "Run a topology, or open one under Clusters, to see what it rejects.");
    private final Node none = placeholder(
            "fth-inbox",
            "No dead letters",
            "A record that a card rejects is kept here, unless the card's errors are wired.");
    private final Node reading =
            placeholder("fth-inbox", "Reading the dead letters…", "They are in files beside the workers' logs.");

    private final BooleanProperty shown = new SimpleBooleanProperty();
    private final BooleanProperty hasLetters = new SimpleBooleanProperty();
    private final IntegerProperty sendable = new SimpleIntegerProperty();
    private final BooleanProperty overwritable = new SimpleBooleanProperty();
    private final ObjectProperty<ListedLetter> onlySelected = new SimpleObjectProperty<>();
    private final List<Action> actions;

    private Background.Job polling = Background.Job.NONE;
    private Optional<LetterListing> listing = Optional.empty();
    private Optional<String> wantedCard = Optional.empty();
    private String failure = "";
    private String step = "";

    /** {@code monitor} holds null while the active page has none. */
    public DeadLettersPane(
            ObservableValue<Monitor> monitor, Redriving redriving, Dialogs dialogs, Background background) {
        this.watched = monitor.flatMap(Monitor::last).map(last -> last.cluster().isHistoryOnly() ? null : last);
        this.redriving = redriving;
        this.dialogs = dialogs;
        this.background = background;
        ObservableValue<Boolean> canSend = sendable.greaterThan(0);
        Action redrive = new Action("Re-drive", this::askToRedrive)
                .icon("fth-rotate-cw")
                .when(canSend)
                .named(sendable.map(
                        count -> count.intValue() > 0 ? "Re-drive " + LiveNumbers.whole(count.intValue()) : null));
        Action copy = new Action("Copy Dead Letters", tables::copyChosen)
                .icon("fth-copy")
                .when(hasLetters);
        actions = List.of(
                new Action("Re-drive Dead Letters", this::askToRedrive).when(canSend),
                new Action("Overwrite Rows with Dead Letters", this::askToOverwrite).when(overwritable),
                copy);
        Node overwrite =
                new Action("Overwrite", this::askToOverwrite).when(overwritable).button(Styles.SMALL);
        overwrite.visibleProperty().bind(overwritable);
        overwrite.managedProperty().bind(overwritable);

        filter.setPromptText("Filter");
        filter.setAccessibleText("Filter the dead letters");
        filter.setPrefColumnCount(12);
        superseded.setMinWidth(Region.USE_PREF_SIZE);
        Nodes.explain(superseded, () -> "Also shows the letters whose records a later run has read again by itself.");
        bar = row(
                "pane-bar",
                growing(title),
                superseded,
                filter,
                copy.iconButton(),
                overwrite,
                redrive.button(Styles.SMALL));
        tools = column("letter-tools", bar, growing(trouble));
        getStyleClass().add("dead-letters");
        setBottom(growing(detail));
        setMinSize(0, 0);

        watched.subscribe((before, now) -> {
            if (before == null || now == null || !before.is(now)) {
                listing = Optional.empty();
                failure = "";
                poll();
            }
        });
        Stream.of(shown, superseded.selectedProperty()).forEach(value -> value.subscribe(this::poll));
        filter.textProperty().subscribe(this::fill);
        fill();
    }

    public List<Action> actions() {
        return actions;
    }

    /** The selected letter, or null unless exactly one is selected. */
    public ObservableValue<ListedLetter> selectedLetter() {
        return onlySelected;
    }

    /** Adds a button for something that is done with {@link #selectedLetter}. */
    public void offer(Action action) {
        bar.getChildren().add(bar.getChildren().size() - 1, action.button(Styles.SMALL));
    }

    public void setShown(boolean visible) {
        shown.set(visible);
    }

    /** Selects the card's letters, once they have been read. */
    public void showCard(String card) {
        wantedCard = Optional.of(card);
        filter.clear();
        fill();
    }

    private void poll() {
        polling.cancel();
        polling = Background.Job.NONE;
        if (shown.get() && watched.getValue() != null) {
            LetterWatch watch = new LetterWatch(redriving, watched.getValue(), superseded.isSelected());
            polling = ViewPoller.start(watch, watch.interval(), this::take);
        }
        fill();
    }

    private void take(Poller.Update<LetterListing> update) {
        failure = update.failure().map(Exception::getMessage).orElse("");
        if (update.value().isPresent() && !update.value().equals(listing)) {
            listing = update.value();
            fill();
        }
        refresh();
    }

    private void fill() {
        String sought = filter.getText().strip().toLowerCase(Locale.ROOT);
        LetterListing all = listing.orElse(LetterListing.EMPTY);
        tables.show(
                sought.isEmpty()
                        ? all.causes()
                        : all.causes().stream()
                                .map(group -> group.keeping(letter -> mentions(letter, sought)))
                                .filter(group -> !group.letters().isEmpty())
                                .toList());
        wantedCard = wantedCard.filter(card -> !tables.selectCard(card));
        refresh();
    }

    private static boolean mentions(ListedLetter listed, String sought) {
        return Stream.of(
                        listed.letter().record(),
                        listed.cause(),
                        listed.letter().component(),
                        listed.place(),
                        listed.status().words())
                .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(sought));
    }

    private void refresh() {
        WatchedTopology topology = watched.getValue();
        LetterListing all = listing.orElse(LetterListing.EMPTY);
        List<ListedLetter> chosen = tables.chosen();
        List<ListedLetter> selected = tables.selected();
        long redrivable = chosen.stream().filter(ListedLetter::canBeRedriven).count();
        hasLetters.set(!chosen.isEmpty());
        onlySelected.set(selected.size() == 1 ? selected.get(0) : null);
        sendable.set(
                topology != null && step.isEmpty() && topology.cluster().takesSubmissions() ? (int) redrivable : 0);
        overwritable.set(sendable.get() > 0 && chosen.stream().anyMatch(ListedLetter::canOverwrite));
        setTop(topology == null ? null : tools);
        setCenter(
                topology == null
                        ? idle
                        : listing.isEmpty() ? reading : all.causes().isEmpty() ? none : tables);
        title.setText(step.isEmpty() ? CauseGroup.tally(all.letters()) : step + "…");
        say(
                trouble,
                Stream.concat(
                                Stream.of(
                                        failure,
                                        all.whole()
                                                ? ""
                                                : "Only the newest letters are shown. isobar dead-letters reaches older ones.",
                                        topology == null || redrivable == 0 ? "" : hindrance(topology)),
                                all.failures().stream())
                        .filter(sentence -> !sentence.isEmpty())
                        .collect(joining(" ")));
        say(
                detail,
                chosen.isEmpty()
                        ? ""
                        : detail(chosen, topology != null && topology.cluster().isSandbox()));
    }

    private static String hindrance(WatchedTopology topology) {
        if (topology.cluster().isReadOnly()) {
            return "This cluster's profile is read-only, so nothing can be re-driven.";
        }
        return topology.cluster().hasNimbus() ? "" : "To re-drive, give this cluster a profile with its Nimbus.";
    }

    /** The cause in full, and what there is to know or to do. */
    private String detail(List<ListedLetter> chosen, boolean inSandbox) {
        String cause = chosen.size() == 1
                ? chosen.get(0).cause()
                : tables.cause().map(CauseGroup::cause).orElse("");
        String advice = chosen.stream()
                .map(ListedLetter::note)
                .filter(note -> !note.isEmpty())
                .findFirst()
                .orElseGet(() -> chosen.stream().noneMatch(ListedLetter::canBeRedriven)
                        ? ""
                        : chosen.stream().anyMatch(ListedLetter::canOverwrite)
                                ? "If you know that the row is older than the letter, press Overwrite"
                                : "Fix the card and %s, or fix the data that it looks up. Then re-drive"
                                        .formatted(inSandbox ? "choose Run > Continue in Sandbox" : "redeploy"));
        String line = cause.replaceAll("\\s+", " ");
        return (line.length() > MOST_DETAIL_CHARS ? line.substring(0, MOST_DETAIL_CHARS) + "…" : line)
                + (advice.isEmpty() ? "" : "\n" + advice + ".");
    }

    private void askToRedrive() {
        WatchedTopology topology = watched.getValue();
        List<ListedLetter> letters =
                tables.chosen().stream().filter(ListedLetter::canBeRedriven).toList();
        if (topology.cluster().isSandbox()) {
            redrive(topology, letters, false);
        } else {
            dialogs.ask(
                    Redriving.question(topology.target(), topology.topology(), letters, false),
                    "Each goes back to the card that rejected it, and has its effect once. On stock settings, workers take up to 30 s to notice.",
                    new Dialogs.Answer("Re-drive", () -> redrive(topology, letters, false)));
        }
    }

    private void askToOverwrite() {
        WatchedTopology topology = watched.getValue();
        List<ListedLetter> letters =
                tables.chosen().stream().filter(ListedLetter::canOverwrite).toList();
        dialogs.ask(
                Redriving.question(topology.target(), topology.topology(), letters, true),
                "Isobar cannot tell whether the sink's row came before or after the letter's record. What the row holds now is lost.",
                new Dialogs.Answer("Overwrite", () -> redrive(topology, letters, true)));
    }

    private void redrive(WatchedTopology topology, List<ListedLetter> letters, boolean overwrite) {
        showStep("Asking the workers");
        background.run(
                () -> redriving.redrive(
                        topology.target(),
                        topology.topology(),
                        letters,
                        overwrite,
                        Confirmation.GIVEN,
                        progress -> Platform.runLater(() -> showStep(progress.step()))),
                outcome -> {
                    showStep("");
                    poll();
                },
                why -> {
                    showStep("");
                    dialogs.fail("Cannot re-drive", why);
                });
    }

    private void showStep(String text) {
        step = text;
        refresh();
    }
}
