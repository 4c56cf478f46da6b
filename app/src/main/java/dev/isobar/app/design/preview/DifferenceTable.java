package dev.isobar.app.design.preview;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.control.TuplesTable;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.compiler.preview.TupleDifference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.layout.BorderPane;

/** The tuples in which an output differs from a test. A changed cell has the expected value and then the new one. */
final class DifferenceTable extends BorderPane {
    private static final String KIND = "(difference)";

    private final TuplesTable<Line> table = new TuplesTable<>(Line::cells);

    private record Line(PreviewTuple cells, List<String> marked) {}

    /** {@code clicked} runs at each click on the table. */
    DifferenceTable(Runnable clicked) {
        Nodes.styled(table, "differences").setAccessibleText("Differences");
        table.sortable().marking((line, field) -> line.marked().contains(field));
        table.setOnMouseClicked(click -> clicked.run());
        setCenter(table);
    }

    void show(List<TupleDifference> differences) {
        List<Line> lines = differences.stream().map(DifferenceTable::line).toList();
        table.show(
                lines.stream()
                        .flatMap(line -> line.cells().values().keySet().stream())
                        .distinct()
                        .map(field -> new TuplesTable.Heading(field, field.equals(KIND) ? "Tuple" : field))
                        .toList(),
                lines);
    }

    private static Line line(TupleDifference difference) {
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put(KIND, PreviewTuple.quote(difference.kind().name().toLowerCase(Locale.ROOT)));
        cells.putAll(difference.tuple().values());
        List<String> changed = difference.changedFields();
        for (String field : changed) {
            cells.put(
                    field,
                    PreviewTuple.quote(json(difference.expected(), field) + " → " + json(difference.actual(), field)));
        }
        return new Line(new PreviewTuple(cells), changed.isEmpty() ? List.of(KIND) : changed);
    }

    /** With its quotes, since a text and a number can look alike. */
    private static String json(Optional<PreviewTuple> tuple, String field) {
        return tuple.orElseThrow().values().getOrDefault(field, "no such field");
    }
}
