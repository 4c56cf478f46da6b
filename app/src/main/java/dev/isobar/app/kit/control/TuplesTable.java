package dev.isobar.app.kit.control;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.isobar.compiler.preview.PreviewTuple;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;

/** Tuples under their typed fields. The selected ones are copied as JSON Lines. */
public final class TuplesTable<T> extends TableView<T> {
    private static final double CHARACTER_WIDTH = 7.4;

    private final Function<T, PreviewTuple> tuple;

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
        Function<T, String> text = row -> tuple.apply(row).text(heading.field());
        TableColumn<T, String> column = new TableColumn<>(heading.title());
        column.setCellValueFactory(
                cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue()).replace('\n', ' ')));
        column.setSortable(false);
        int longest = rows.stream()
                .limit(100)
                .map(text)
                .mapToInt(String::length)
                .max()
                .orElse(0);
        int characters = Math.min(70, Math.max(longest, heading.title().length()));
        column.setPrefWidth(28 + CHARACTER_WIDTH * characters);
        return column;
    }
}
