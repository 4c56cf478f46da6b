package dev.isobar.app.kit.control;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.isobar.compiler.preview.PreviewTuple;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** Tuples under their typed fields. The selected ones are copied as JSON Lines. */
public final class TuplesTable<T> extends TableView<T> {
    private static final double CHARACTER_WIDTH = 7.4;
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,4})?");

    /** Numbers by value, also those that a CSV file or Redis keeps as text, and then the rest as text. */
    private static final Comparator<String> CELL_ORDER = Comparator.<String, @Nullable BigDecimal>comparing(
                    text -> NUMBER.matcher(text).matches() ? new BigDecimal(text) : null,
                    Comparator.nullsLast(Comparator.naturalOrder()))
            // Without its Z, a time with no fraction of a second comes before those that have one.
            .thenComparing(text -> text.endsWith("Z") ? text.substring(0, text.length() - 1) : text);

    private final Function<T, PreviewTuple> tuple;
    private boolean sortable;
    private BiPredicate<T, String> marked = (row, field) -> false;

    /** A field, and the title of its column. */
    public record Heading(String field, String title) {}

    public TuplesTable(Function<T, PreviewTuple> tuple) {
        this.tuple = tuple;
        Nodes.styled(this, "tuples", Styles.DENSE, Styles.STRIPED, Tweaks.EDGE_TO_EDGE);
        setAccessibleText("Tuples");
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        setOnKeyPressed(key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
                copy(getSelectionModel().getSelectedItems());
                key.consume();
            }
        });
    }

    /** Lets a click on a heading sort the rows that {@link #show} was given. */
    public TuplesTable<T> sortable() {
        sortable = true;
        return this;
    }

    /** Gives the cells that pass this test, by row and field, the pseudo-class {@code marked}. */
    public TuplesTable<T> marking(BiPredicate<T, String> test) {
        marked = test;
        return this;
    }

    /** Replaces the columns and the rows. The rows stay sorted by the columns that are still there. */
    public void show(List<Heading> headings, List<T> rows) {
        List<TableColumn<T, ?>> sortedBy = List.copyOf(getSortOrder());
        getSortOrder().clear();
        getItems().setAll(rows);
        setHeadings(headings, rows);
        for (TableColumn<T, ?> before : sortedBy) {
            for (TableColumn<T, ?> column : getColumns()) {
                if (column.getText().equals(before.getText())) {
                    column.setSortType(before.getSortType());
                    getSortOrder().add(column);
                }
            }
        }
    }

    public static String lines(List<PreviewTuple> tuples) {
        return tuples.stream().map(tuple -> tuple + "\n").collect(joining());
    }

    public void copy(List<T> rows) {
        Clipboards.copy(lines(rows.stream().map(tuple).toList()));
    }

    /** Sizes each column to fit the first 100 rows. */
    public void setHeadings(List<Heading> headings, List<T> rows) {
        getColumns()
                .setAll(headings.stream().map(heading -> column(heading, rows)).toList());
    }

    private TableColumn<T, String> column(Heading heading, List<T> rows) {
        return column(heading, row -> tuple.apply(row).text(heading.field()), rows);
    }

    /** A column for something about a tuple that is none of its fields. */
    public TableColumn<T, String> column(String title, Function<T, String> text, List<T> rows) {
        return column(new Heading("", title), text, rows);
    }

    private TableColumn<T, String> column(Heading heading, Function<T, String> text, List<T> rows) {
        TableColumn<T, String> column = new TableColumn<>(heading.title());
        column.setCellValueFactory(
                cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue()).replace('\n', ' ')));
        column.setCellFactory(any -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable String item, boolean empty) {
                super.updateItem(item, empty);
                setText(item);
                List<T> items = getTableView().getItems();
                Nodes.state(
                        this,
                        "marked",
                        !empty && getIndex() < items.size() && marked.test(items.get(getIndex()), heading.field()));
            }
        });
        column.setSortable(sortable);
        column.setComparator(CELL_ORDER);
        int longest = rows.stream()
                .limit(100)
                .map(text)
                .mapToInt(String::length)
                .max()
                .orElse(0);
        int characters = Math.min(70, Math.max(longest, heading.title().length()));
        column.setPrefWidth((sortable ? 44 : 28) + CHARACTER_WIDTH * characters);
        return column;
    }
}
