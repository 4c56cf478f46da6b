package dev.isobar.app.operate.letters;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.kit.control.TuplesTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.engine.redrive.ListedLetter;
import dev.isobar.workflows.letters.CauseGroup;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.SplitPane;

/** The causes, and beside them the letters of the selected cause with their fields. A selection outlasts each poll. */
final class LetterTables extends SplitPane {
    private static final int SAMPLED_ROWS = 100;
    private static final int MAX_COLUMNS = 200;

    /** That of an exception, which would fill the column. */
    private static final Pattern PACKAGE = Pattern.compile("^(?:[a-z]\\w*\\.){2,9}(?=[A-Z])");

    private final Map<String, PreviewTuple> parsed = new HashMap<>();
    private final TextTable<CauseGroup> causes = new TextTable<CauseGroup>(
                    group -> List.of(group.card(), group.pattern()), "No letter matches the filter.")
            .text("Card", 1, CauseGroup::card)
            .text("Cause", 4, group -> PACKAGE.matcher(group.cause()).replaceFirst(""))
            .number(
                    "Letters",
                    group -> LiveNumbers.whole(group.letters().size()),
                    group -> group.letters().size());
    private final TuplesTable<ListedLetter> letters = new TuplesTable<>(this::fields);
    private List<TuplesTable.Heading> headings = List.of();
    private List<Integer> ownWidths = List.of();
    private boolean renewing;

    LetterTables(Runnable onChoice) {
        Nodes.styled(causes, "letter-causes").setAccessibleText("Causes");
        Nodes.styled(letters, "letters").setAccessibleText("Dead letters");
        letters.setPlaceholder(Nodes.paragraph("Choose a cause to see its letters.", "hint"));
        getItems().addAll(causes, letters);
        setDividerPositions(0.47);
        causes.getSelectionModel().selectedItemProperty().subscribe(() -> {
            if (!renewing) {
                showLetters();
                onChoice.run();
            }
        });
        letters.getSelectionModel().getSelectedItems().subscribe(onChoice);
    }

    void show(List<CauseGroup> groups) {
        renewing = true;
        causes.show(groups);
        if (cause().isEmpty()) {
            causes.getSelectionModel().selectFirst();
        }
        renewing = false;
        showLetters();
    }

    /** Selects the card's largest cause, and returns whether it has any. */
    boolean selectCard(String card) {
        Optional<CauseGroup> group = causes.getItems().stream()
                .filter(cause -> cause.card().equals(card))
                .findFirst();
        group.ifPresent(causes.getSelectionModel()::select);
        return group.isPresent();
    }

    Optional<CauseGroup> cause() {
        return Optional.ofNullable(causes.getSelectionModel().getSelectedItem());
    }

    List<ListedLetter> selected() {
        return List.copyOf(letters.getSelectionModel().getSelectedItems());
    }

    /** The selected letters, or else all of the selected cause. */
    List<ListedLetter> chosen() {
        return selected().isEmpty() ? List.copyOf(letters.getItems()) : selected();
    }

    void copyChosen() {
        letters.copy(chosen());
    }

    private PreviewTuple fields(ListedLetter listed) {
        return parsed.computeIfAbsent(listed.letter().record(), unused -> CauseGroup.fields(listed));
    }

    private void showLetters() {
        List<ListedLetter> rows = cause().map(CauseGroup::letters).orElse(List.of());
        if (rows.equals(letters.getItems())) {
            return;
        }
        parsed.clear();
        Set<Object> picked = selected().stream().map(ListedLetter::letter).collect(Collectors.toSet());
        letters.getSelectionModel().clearSelection();
        letters.getItems().setAll(rows);
        int[] again = IntStream.range(0, rows.size())
                .filter(index -> picked.contains(rows.get(index).letter()))
                .toArray();
        if (again.length > 0) {
            letters.getSelectionModel().selectIndices(again[0], again);
        }
        List<TuplesTable.Heading> next = rows.stream()
                .limit(SAMPLED_ROWS)
                .flatMap(listed -> fields(listed).values().keySet().stream())
                .distinct()
                .limit(MAX_COLUMNS)
                .map(field -> new TuplesTable.Heading(field, field))
                .toList();
        List<Integer> widths =
                List.of(longest(rows, listed -> listed.status().words()), longest(rows, ListedLetter::place));
        if (!next.equals(headings) || !widths.equals(ownWidths)) {
            headings = next;
            ownWidths = widths;
            letters.setHeadings(next, rows);
            letters.getColumns()
                    .add(0, letters.column("Status", listed -> listed.status().words(), rows));
            letters.getColumns().add(1, letters.column("From", ListedLetter::place, rows));
            letters.getColumns().add(letters.column("Rejected", LetterTables::time, rows));
        }
    }

    private static String time(ListedLetter listed) {
        Long millis = listed.letter().time();
        return millis == null ? "" : LiveNumbers.time(Instant.ofEpochMilli(millis));
    }

    private static int longest(List<ListedLetter> rows, Function<ListedLetter, String> text) {
        return rows.stream()
                .limit(SAMPLED_ROWS)
                .map(text)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }
}
