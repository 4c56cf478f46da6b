package dev.isobar.app.kit.control;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** A sortable table of text whose rows are renewed by each poll, and keep their order and selection. */
public final class TextTable<T> extends TableView<T> {
    private static final double ROW_HEIGHT = 24;
    private static final double UNIT_WIDTH = 78;

    private final Function<T, Object> identity;
    private final List<Function<T, String>> texts = new ArrayList<>();
    private final Label hint = Nodes.paragraph("", "hint");
    private List<T> given = List.of();

    /** A cell's text, and for a number, what it is sorted by. */
    private record Entry(
            String text, double order, @Nullable Supplier<Node> sign) {
        Entry(String text, double order) {
            this(text, order, null);
        }
    }

    /** {@code identity} gives the key that matches a row of one poll with its row in the next. */
    public TextTable(Function<T, Object> identity, String whenEmpty) {
        this.identity = identity;
        getStyleClass().addAll("text-table", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setFixedCellSize(ROW_HEIGHT);
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        sayWhenEmpty(whenEmpty);
        setPlaceholder(hint);
        setOnKeyPressed(key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
                selected().ifPresent(row -> Clipboards.copy(cells(row).collect(joining("\t"))));
            }
        });
    }

    /** Adds a column that is {@code width} times as wide as one of numbers. */
    public TextTable<T> text(String title, double width, Function<T, String> text) {
        add(title, row -> new Entry(text.apply(row), 0)).setPrefWidth(UNIT_WIDTH * width);
        return this;
    }

    /** As {@link #text}, with a sign before the text and an order of its own. */
    public TextTable<T> marked(
            String title, double width, Function<T, String> text, ToDoubleFunction<T> order, Function<T, Node> sign) {
        add(title, row -> new Entry(text.apply(row), order.applyAsDouble(row), () -> sign.apply(row)))
                .setPrefWidth(UNIT_WIDTH * width);
        return this;
    }

    public TextTable<T> number(String title, Function<T, String> text, ToDoubleFunction<T> order) {
        add(title, row -> new Entry(text.apply(row), order.applyAsDouble(row)))
                .getStyleClass()
                .add(Tweaks.ALIGN_RIGHT);
        return this;
    }

    /** Calls {@code open} when the user clicks a row or presses Enter on it. */
    public TextTable<T> onOpen(Consumer<T> open) {
        getStyleClass().add("links");
        setRowFactory(table -> {
            TableRow<T> row = new TableRow<>();
            row.setOnMouseClicked(click -> Optional.ofNullable(row.getItem()).ifPresent(open));
            return row;
        });
        setOnKeyReleased(
                key -> selected().filter(row -> key.getCode() == KeyCode.ENTER).ifPresent(open));
        return this;
    }

    /** Whether one of a row's cells has the text, in any case. */
    public boolean mentions(T row, String search) {
        String sought = search.strip().toLowerCase(Locale.ROOT);
        return sought.isEmpty()
                || cells(row).anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(sought));
    }

    public void sayWhenEmpty(String text) {
        hint.setText(text);
    }

    public void show(List<T> rows) {
        if (!rows.equals(given)) {
            given = rows;
            Optional<Object> picked = selected().map(identity);
            Comparator<T> order = getComparator();
            getItems().setAll(order == null ? rows : rows.stream().sorted(order).toList());
            getItems().stream()
                    .filter(row -> picked.equals(Optional.of(identity.apply(row))))
                    .findFirst()
                    .ifPresent(getSelectionModel()::select);
        }
    }

    /** Makes the table as tall as its rows, up to {@code most} of them, beyond which it scrolls. */
    public void fitRows(int most) {
        setPrefHeight(ROW_HEIGHT * (Math.max(1, Math.min(most, getItems().size())) + 1.25));
        setMinHeight(USE_PREF_SIZE);
    }

    private Stream<String> cells(T row) {
        return texts.stream().map(text -> text.apply(row));
    }

    private Optional<T> selected() {
        return Optional.ofNullable(getSelectionModel().getSelectedItem());
    }

    private TableColumn<T, Entry> add(String title, Function<T, Entry> entry) {
        TableColumn<T, Entry> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new SimpleObjectProperty<>(entry.apply(cell.getValue())));
        column.setCellFactory(view -> new EntryCell<>());
        column.setComparator(Comparator.comparingDouble(Entry::order).thenComparing(Entry::text));
        column.setReorderable(false);
        texts.add(entry.andThen(Entry::text));
        column.setPrefWidth(UNIT_WIDTH);
        getColumns().add(column);
        return column;
    }

    private static final class EntryCell<T> extends TableCell<T, Entry> {
        private static final int LONGEST = 2_000;
        private static final int TOOLTIP_FROM_LENGTH = 10;

        EntryCell() {
            Nodes.explain(this, () -> getText().length() > TOOLTIP_FROM_LENGTH ? getText() : "");
        }

        @Override
        protected void updateItem(@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            String text = entry == null ? "" : entry.text().replace('\n', ' ');
            setGraphic(
                    entry == null || entry.sign() == null ? null : entry.sign().get());
            setText(text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text);
        }
    }
}
