package dev.isobar.model.layout;

import dev.isobar.model.Position;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cards in columns and rows, with no column or row empty. A grid that is too wide or too tall for the view is cut into
 * parts, which are set below or beside one another.
 */
final class Grid {
    /** From this zoom on, a layout is left in one piece. */
    private static final double READABLE = 0.55;

    /** No closer view is worth a further cut. */
    private static final double CLOSE_ENOUGH = 0.75;

    /** The share of zoom that is worth a cut, and that each wire through a cut adds to it. */
    private static final double COST_OF_CUT = 0.03;

    private static final double COST_OF_WIRE = 0.02;
    /** The room that the first wire between two parts needs beside the gap between rows, and that each further one needs. */
    private static final int FIRST_LANE = 40;

    private static final int NEXT_LANE = 20;

    private record Cell(int column, int row) {}

    /** {@code wires} counts those that cross a cut. The wires of one card count once, since they share their way. */
    private record Arrangement(Map<String, Position> positions, int cuts, long wires) {}

    private final AutoLayout sizes;
    private final Map<String, Cell> cells = new HashMap<>();
    private final List<AutoLayout.Edge> edges;

    /** Cards that have one x share a column. They keep their order in it, each in the row nearest to its y. */
    Grid(AutoLayout sizes, Map<String, Position> layered, List<AutoLayout.Edge> edges) {
        this.sizes = sizes;
        this.edges = edges.stream()
                .filter(edge -> layered.containsKey(edge.from()) && layered.containsKey(edge.to()))
                .toList();
        IntUnaryOperator columns = ranks(layered.values().stream().map(Position::x));
        int top = layered.values().stream().mapToInt(Position::y).min().orElse(0);
        Map<Integer, Integer> lastRows = new HashMap<>();
        layered.entrySet().stream()
                .sorted(Comparator.comparingInt(card -> card.getValue().y()))
                .forEach(card -> {
                    int column = columns.applyAsInt(card.getValue().x());
                    int nearest = Math.round((card.getValue().y() - top) / (float) sizes.rowStep());
                    int row = lastRows.merge(column, nearest, (last, wanted) -> Math.max(last + 1, wanted));
                    cells.put(card.getKey(), new Cell(column, row));
                });
        IntUnaryOperator rows = ranks(cells.values().stream().map(Cell::row));
        cells.replaceAll((id, cell) -> new Cell(cell.column, rows.applyAsInt(cell.row)));
    }

    Map<String, Position> positions() {
        int columns = 1 + cells.values().stream().mapToInt(Cell::column).max().orElse(0);
        int rows = 1 + cells.values().stream().mapToInt(Cell::row).max().orElse(0);
        Arrangement whole = wrapped(columns);
        if (zoom(whole) >= READABLE) {
            return whole.positions;
        }
        return Stream.of(
                        Stream.of(whole),
                        lengths(columns).mapToObj(this::wrapped),
                        lengths(rows).mapToObj(this::folded))
                .flatMap(some -> some)
                .max(Comparator.comparingDouble(this::merit))
                .orElseThrow()
                .positions;
    }

    /** The lengths of the parts when so many columns or rows are cut evenly, in two parts or more. */
    private static IntStream lengths(int all) {
        return IntStream.rangeClosed(2, all / 2)
                .map(parts -> (all + parts - 1) / parts)
                .distinct();
    }

    /** As text is wrapped: so many columns, and the next below them. */
    private Arrangement wrapped(int columns) {
        Map<String, Position> positions = new HashMap<>();
        Collection<List<String>> parts = parts(cell -> cell.column / columns);
        int top = 0;
        long wires = 0;
        for (List<String> part : parts) {
            IntUnaryOperator rows = ranks(part.stream().map(id -> cell(id).row));
            int next = top;
            for (String id : part) {
                int y = top + rows.applyAsInt(cell(id).row) * sizes.rowStep();
                positions.put(id, new Position(cell(id).column % columns * sizes.columnStep(), y));
                next = Math.max(next, y + sizes.rowStep());
            }
            long crossing = leaving(positions);
            wires += crossing;
            top = sizes.snap(next + (crossing == 0 ? 0 : FIRST_LANE + (crossing - 1.0) * NEXT_LANE));
        }
        return new Arrangement(positions, parts.size() - 1, wires);
    }

    /** As a newspaper's columns are: so many rows, and the next beside them. */
    private Arrangement folded(int rows) {
        Map<String, Position> positions = new HashMap<>();
        Collection<List<String>> parts = parts(cell -> cell.row / rows);
        int left = 0;
        long wires = 0;
        for (List<String> part : parts) {
            IntUnaryOperator columns = ranks(part.stream().map(id -> cell(id).column));
            int next = left;
            for (String id : part) {
                int x = left + columns.applyAsInt(cell(id).column) * sizes.columnStep();
                positions.put(id, new Position(x, cell(id).row % rows * sizes.rowStep()));
                next = Math.max(next, x + sizes.columnStep());
            }
            wires += leaving(positions);
            left = next;
        }
        return new Arrangement(positions, parts.size() - 1, wires);
    }

    private Collection<List<String>> parts(Function<Cell, Integer> part) {
        return cells.keySet().stream()
                .collect(Collectors.groupingBy(id -> part.apply(cell(id)), TreeMap::new, Collectors.toList()))
                .values();
    }

    /** How many cards send wires between those that are placed and the rest. */
    private long leaving(Map<String, Position> placed) {
        return edges.stream()
                .filter(edge -> placed.containsKey(edge.from()) != placed.containsKey(edge.to()))
                .map(AutoLayout.Edge::from)
                .distinct()
                .count();
    }

    private double merit(Arrangement arrangement) {
        return Math.min(CLOSE_ENOUGH, zoom(arrangement))
                / (1 + COST_OF_CUT * arrangement.cuts + COST_OF_WIRE * arrangement.wires);
    }

    private double zoom(Arrangement arrangement) {
        Collection<Position> all = arrangement.positions.values();
        // Wires that cross a cut turn beside the outer cards.
        double width = all.stream().mapToInt(Position::x).max().orElse(0)
                + (arrangement.wires > 0 ? sizes.columnStep() : sizes.width());
        double height = all.stream().mapToInt(Position::y).max().orElse(0) + sizes.height();
        return Math.min(sizes.view().width() / width, sizes.view().height() / height);
    }

    private Cell cell(String id) {
        return Objects.requireNonNull(cells.get(id));
    }

    /** Numbers the distinct values from 0, in their order. */
    private static IntUnaryOperator ranks(Stream<Integer> values) {
        Map<Integer, Integer> ranks = new HashMap<>();
        values.collect(Collectors.toCollection(TreeSet::new)).forEach(value -> ranks.put(value, ranks.size()));
        return value -> Objects.requireNonNull(ranks.get(value));
    }
}
