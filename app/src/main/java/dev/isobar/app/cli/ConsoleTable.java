package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Columns of text. The first few are aligned left, and the rest, which are numbers, right. */
final class ConsoleTable {
    private final int textColumns;
    private final List<List<String>> rows = new ArrayList<>();

    ConsoleTable(int textColumns, String... titles) {
        this.textColumns = textColumns;
        add(titles);
    }

    void add(String... cells) {
        rows.add(List.of(cells));
    }

    @Override
    public String toString() {
        String format = IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> (column < textColumns ? "%-" : "%")
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(joining("  "));
        return rows.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .collect(joining("\n"));
    }
}
