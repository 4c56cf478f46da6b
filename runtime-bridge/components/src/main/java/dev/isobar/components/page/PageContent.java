package dev.isobar.components.page;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.ValueText;
import dev.isobar.api.window.ValueOrder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the page shows, in bounded memory. Each update sends all of it, so a browser that misses one loses nothing. */
final class PageContent {

    private static final int MAX_KEYS = 10_000;
    private static final int SHOWN_ROWS = 100;
    private static final int MAX_CELL_CHARS = 300;

    /** A row as it is shown, and its value in the chart, or NaN. */
    private record Line(List<@Nullable Object> cells, double value) {}

    private final String title;
    private final List<String> fields;
    private final List<String> key;
    private final String charted;
    private final String period;

    /** The oldest first. */
    private final Map<Object, Line> lines = new LinkedHashMap<>();

    private long total;
    private @Nullable Object latestPeriod;

    PageContent(String title, List<String> fields, List<String> key, String charted, String period) {
        this.title = title;
        this.fields = fields;
        this.key = key;
        this.charted = charted;
        this.period = period;
    }

    synchronized void add(List<Row> rows) {
        for (Row row : rows) {
            total++;
            if (period.isEmpty() || enterPeriod(row.get(period))) {
                Object id = key.isEmpty() ? total : Row.asKey(row.select(key));
                List<@Nullable Object> cells = row.select(fields);
                cells.replaceAll(PageContent::shown);
                Object value = charted.isEmpty() ? null : row.get(charted);
                lines.remove(id);
                lines.put(id, new Line(cells, value instanceof Number number ? number.doubleValue() : Double.NaN));
                if (lines.size() > (key.isEmpty() ? SHOWN_ROWS : MAX_KEYS)) {
                    lines.remove(lines.keySet().iterator().next());
                }
            }
        }
    }

    synchronized boolean has(Row row) {
        return lines.containsKey(Row.asKey(row.select(key)));
    }

    /** The cell as a JSON value. The digits of a decimal, or of a long of more than 53 bits, are text, because JavaScript would round them. */
    private static @Nullable Object shown(@Nullable Object cell) {
        if (cell == null
                || cell instanceof Double
                || (cell instanceof Long whole && whole <= 1L << 53 && whole >= -(1L << 53))) {
            return cell;
        }
        if (cell instanceof BigDecimal decimal) {
            return new Row(List.of("decimal"), List.of(decimal.toPlainString()));
        }
        String text = ValueText.of(cell);
        return text.length() > MAX_CELL_CHARS ? text.substring(0, MAX_CELL_CHARS) + "..." : text;
    }

    /** Clears the page when a later period begins. Returns false for a row of an earlier period. */
    private boolean enterPeriod(@Nullable Object value) {
        int order = value == null ? -1 : ValueOrder.compare(value, latestPeriod);
        if (order > 0) {
            latestPeriod = value;
            lines.clear();
        }
        return order >= 0;
    }

    /** Changes with every row. */
    synchronized long total() {
        return total;
    }

    /** The greatest first where rows have a key and a value; else the newest first. */
    String json() {
        List<Line> shown;
        long seen;
        synchronized (this) {
            shown = new ArrayList<>(lines.values());
            seen = total;
        }
        Collections.reverse(shown);
        if (!key.isEmpty() && !charted.isEmpty()) {
            shown.sort(Comparator.comparingDouble(line -> -line.value()));
        }
        List<?> rows = shown.stream().limit(SHOWN_ROWS).map(Line::cells).toList();
        return JsonRows.text(new Row(
                List.of("title", "total", "kept", "charted", "fields", "key", "rows"),
                List.of(title, seen, shown.size(), charted, fields, key, rows)));
    }
}
