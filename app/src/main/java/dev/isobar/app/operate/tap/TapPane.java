package dev.isobar.app.operate.tap;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.TuplesTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.probe.TupleFilter;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.workflows.trace.Lead;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.transformation.FilteredList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows the tuples on the selected wire. In the sandbox it starts by itself; on a cluster, only when asked. */
public final class TapPane extends BorderPane {
    private static final int ROWS_FOR_TYPES = 1_000;

    private final ObservableValue<Snapshot> snapshot;
    private final ObservableValue<Selection> selection;
    private final Background background;
    private final ObjectProperty<TapSession> session = new SimpleObjectProperty<>();
    private final BooleanProperty hasRows = new SimpleBooleanProperty();
    private final TuplesTable<TapRow> table = new TuplesTable<>(TapRow::sample);
    private final Label title = label("");
    private final Label trouble = paragraph("", "log-note");
    private final TextField filter = new TextField();
    private final Node tools;
    private final Node asking;
    private final Label waiting = paragraph("", "advice");
    private final Node idle = placeholder(
            "fth-droplet",
            "No wire is tapped",
            "While a topology runs, click one of its wires to see the tuples on it.");
    private final Node unprobed = placeholder(
            "fth-droplet",
            "This topology has no probe",
            "Submit it from Isobar, or with isobar submit --jar, to see the tuples on its wires.");
    private final Node readOnly = placeholder(
            "fth-droplet",
            "This cluster's profile is read-only",
            "A tap changes a log level in the workers, and makes them write tuples to disk.");
    private final List<Action> actions;
    private List<TuplesTable.Heading> headings = List.of();
    private boolean shown;

    /**
     * Each observable value holds null while the active page has no such thing.
     *
     * @param preview sets tuples as a card's output in the active drawing's preview
     */
    public TapPane(
            ObservableValue<Monitor> monitor,
            ObservableValue<Selection> selection,
            ObservableValue<BiConsumer<String, List<PreviewTuple>>> preview,
            Consumer<Lead> follow,
            Background background) {
        this.snapshot = monitor.flatMap(Monitor::liveSnapshot).map(now -> now.orElse(null));
        this.selection = selection.orElse(Selection.NONE);
        this.background = background;
        ObservableValue<TapSession.State> state = session.flatMap(tap -> tap.state);
        Action start = new Action("Start Sampling", () -> session.get().start())
                .icon("fth-play")
                .when(state.map(now -> now != TapSession.State.ON));
        Action pause = new Action("Pause Sampling", () -> session.get().pause())
                .icon("fth-pause")
                .when(state.map(now -> now == TapSession.State.ON));
        Action copy = new Action("Copy Tapped Tuples", () -> table.copy(picked()))
                .icon("fth-copy")
                .when(hasRows);
        Action use = new Action(
                        "Use as Preview Input",
                        () -> preview.getValue().accept(session.get().wire.from(), untruncated()))
                .icon("fth-corner-down-right")
                .when(Bindings.createBooleanBinding(
                        () -> hasRows.get()
                                && preview.getValue() != null
                                && session.get() != null
                                && session.get().wire.stream().equals(ComponentType.DEFAULT_STREAM),
                        hasRows,
                        preview,
                        session));
        ObservableValue<TapRow> chosen = table.getSelectionModel().selectedItemProperty();
        Runnable followChosen = () -> {
            Wire.Id wire = session.get().wire;
            follow.accept(new Lead.Tapped(
                    new StreamId(wire.from(), wire.stream()),
                    wire.to(),
                    chosen.getValue().tuple()));
        };
        ObservableValue<Boolean> canFollow = session.flatMap(tap -> chosen).map(row -> true);
        actions = List.of(start, pause, copy, use, new Action("Follow Tapped Tuple", followChosen).when(canFollow));
        table.setRowFactory(view -> {
            TableRow<TapRow> row = new TableRow<>();
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2 && chosen.getValue() != null && !row.isEmpty()) {
                    followChosen.run();
                }
            });
            return row;
        });
        filter.setPromptText("Find: text or field=value");
        filter.setAccessibleText("Filter the tuples");
        filter.setPrefColumnCount(16);
        tools = column(
                "tap-tools",
                row(
                        "pane-bar",
                        growing(title),
                        filter,
                        new Action("Follow", followChosen)
                                .icon("fth-git-commit")
                                .when(canFollow)
                                .button(Styles.SMALL),
                        start.iconButton(),
                        pause.iconButton(),
                        copy.iconButton(),
                        use.iconButton()),
                growing(trouble));
        asking = column(
                "placeholder-note",
                paragraph(
                        "Tuples can hold personal data, so nothing is sampled on a cluster until you ask. The workers then write up to 25 a second beside their logs, stop after "
                                + WireTap.LONGEST_ON_A_CLUSTER.toMinutes()
                                + " minutes, and delete them. Meanwhile they keep the paths of some records in memory, for you to follow.",
                        "advice"),
                start.button(Styles.SMALL));
        table.setPlaceholder(column("placeholder-note", waiting));
        setMinSize(0, 0);
        Stream.of(snapshot, this.selection).forEach(value -> value.subscribe(this::follow));
        Stream.of(state, session.flatMap(tap -> tap.failure), session.flatMap(tap -> tap.coverage))
                .forEach(value -> value.subscribe(this::refresh));
        filter.textProperty().subscribe(this::applyFilter);
        follow();
    }

    public List<Action> actions() {
        return actions;
    }

    /** Whether the selection is a wire of a running topology that has the probe. */
    public boolean canTap() {
        return wire().isPresent() && live().orElseThrow().reading().config().hasProbe() && !isReadOnly();
    }

    /** Nothing is sampled while it is hidden. */
    public void setShown(boolean visible) {
        if (visible != shown) {
            shown = visible;
            Optional.ofNullable(session.get()).ifPresent(tap -> {
                if (!visible) {
                    tap.pause();
                } else if (tap.watched.cluster().isSandbox()) {
                    tap.start();
                }
            });
        }
    }

    private boolean isReadOnly() {
        return snapshot.getValue().watched().cluster().isReadOnly();
    }

    private Optional<LiveTopology> live() {
        return Optional.ofNullable(snapshot.getValue())
                .filter(now -> !now.isGone())
                .flatMap(Snapshot::live);
    }

    private Optional<Wire.Id> wire() {
        return selection
                .getValue()
                .onlyWire()
                .filter(id -> live().flatMap(live -> live.wire(new StreamId(id.from(), id.stream()), id.to()))
                        .isPresent());
    }

    /** The tap continues after the wire is deselected, so that the user can open the bolt and read its hot keys. */
    private void follow() {
        TapSession tap = session.get();
        boolean over = tap != null
                && (live().isEmpty() || !tap.watched.is(snapshot.getValue().watched()));
        boolean another = canTap() && (tap == null || over || !tap.wire.equals(wire().orElseThrow()));
        if (tap != null && (over || another)) {
            tap.pause();
            session.set(null);
        }
        if (another) {
            begin(new TapSession(snapshot.getValue().watched(), wire().orElseThrow(), background));
        }
        Optional.ofNullable(session.get()).ifPresent(current -> live().ifPresent(current::follow));
        refresh();
    }

    private void begin(TapSession tap) {
        filter.clear();
        table.setItems(new FilteredList<>(tap.rows));
        table.getItems().subscribe(this::refresh);
        tap.follow(live().orElseThrow());
        session.set(tap);
        if (shown && tap.watched.cluster().isSandbox()) {
            tap.start();
        }
    }

    private void applyFilter() {
        if (table.getItems() instanceof FilteredList<TapRow> rows) {
            TupleFilter wanted = TupleFilter.parse(filter.getText());
            rows.setPredicate(row -> wanted.matches(row.tuple()));
            Optional.ofNullable(session.get()).ifPresent(tap -> tap.search(wanted));
            refresh();
        }
    }

    private void refresh() {
        TapSession tap = session.get();
        hasRows.set(tap != null && !table.getItems().isEmpty());
        setTop(tap == null ? null : tools);
        if (tap == null) {
            setCenter(wire().isEmpty() ? idle : isReadOnly() ? readOnly : unprobed);
            return;
        }
        TapSession.State state = tap.state.get();
        int count = tap.rows.size();
        boolean searching = state == TapSession.State.ON && tap.coverage.get() == WireTap.Coverage.EVERY_TUPLE;
        int matching = table.getItems().size();
        title.setText(Captions.of(tap.wire)
                + (count == 0
                        ? ""
                        : " · " + (matching < count ? LiveNumbers.whole(matching) + " of " : "")
                                + LiveNumbers.whole(count) + " sampled"
                                + (searching ? " · searching all" : ", newest first"))
                + (state == TapSession.State.PAUSED
                        ? " · paused"
                        : state == TapSession.State.TIMED_OUT ? " · stopped by itself" : ""));
        say(trouble, tap.failure.get());
        waiting.setText(
                count > 0
                        ? noMatch(tap)
                        : state == TapSession.State.ON ? "Waiting for a tuple on this wire…" : "No tuple came by.");
        setCenter(state == TapSession.State.NOT_STARTED ? asking : table);
        showHeadings(tap.rows);
    }

    private static String noMatch(TapSession tap) {
        if (tap.state.get() != TapSession.State.ON) {
            return "No sampled tuple matches. Start sampling to search on.";
        }
        return switch (tap.coverage.get()) {
            case SAMPLES -> "No sampled tuple matches. Write field=value to have the workers search every tuple.";
            case SAMPLES_OF_AN_OLD_JAR ->
                "No sampled tuple matches. Submit the topology again to have its workers search every tuple.";
            case ASKED -> "Asking the workers to search…";
            case EVERY_TUPLE ->
                "None of the traced records that the workers still have matches. The next tuple that does will show here.";
        };
    }

    /** A field has the types that its newest values were seen to have. */
    private void showHeadings(List<TapRow> rows) {
        List<String> fields = rows.isEmpty() ? List.of() : rows.get(0).tuple().fields();
        List<TuplesTable.Heading> next = IntStream.range(0, fields.size())
                .mapToObj(i -> {
                    String types = rows.stream()
                            .limit(ROWS_FOR_TYPES)
                            .flatMap(row -> row.type(i).stream())
                            .map(type -> type.substring(type.lastIndexOf('.') + 1))
                            .distinct()
                            .sorted()
                            .limit(3)
                            .collect(Collectors.joining(" or "));
                    return new TuplesTable.Heading(
                            fields.get(i), fields.get(i) + (types.isEmpty() ? "" : ": " + types));
                })
                .toList();
        if (!next.equals(headings)) {
            headings = next;
            table.setHeadings(next, rows);
            table.getColumns().add(0, tracedColumn());
        }
    }

    /** Marks the tuples whose whole path is known. */
    private static TableColumn<TapRow, Node> tracedColumn() {
        TableColumn<TapRow, Node> column = new TableColumn<>("traced");
        column.setCellValueFactory(cell -> new SimpleObjectProperty<>(
                cell.getValue().tuple().trace().isPresent() ? new FontIcon("fth-git-commit") : null));
        column.getStyleClass().add("traced");
        column.setSortable(false);
        column.setPrefWidth(66);
        return column;
    }

    /** The selected rows or else all that the filter shows, in the order in which they came. */
    private List<TapRow> picked() {
        List<TapRow> selected = table.getSelectionModel().getSelectedItems();
        List<TapRow> rows = new ArrayList<>(selected.isEmpty() ? table.getItems() : selected);
        Collections.reverse(rows);
        return rows;
    }

    /** The picked tuples, without those that were truncated: they would be a different input. */
    private List<PreviewTuple> untruncated() {
        return picked().stream()
                .filter(row -> !row.tuple().cut())
                .map(TapRow::sample)
                .toList();
    }
}
