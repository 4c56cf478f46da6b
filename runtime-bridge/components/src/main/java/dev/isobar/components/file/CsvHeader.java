package dev.isobar.components.file;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A CSV file's header and separator. Titles and notes may stand above the header. */
record CsvHeader(CsvDialect dialect, long line, List<String> titles) {
    private static final int LINES_SEARCHED = 100;

    /** Leaves {@code lines} just after the header. */
    static CsvHeader find(NumberedLines lines, String file, List<String> fields) throws IOException {
        List<NumberedLines.Line> top = new ArrayList<>();
        List<CsvHeader> candidates = new ArrayList<>();
        for (NumberedLines.Line line; top.size() < LINES_SEARCHED && (line = lines.next()) != null; ) {
            top.add(line);
            for (CsvDialect dialect : CsvDialect.ALL) {
                Optional<CsvDialect.Split> split = dialect.split(line, lines);
                if (split.isPresent()) {
                    lines.putBack(split.get().more());
                    candidates.add(
                            new CsvHeader(dialect, line.number(), split.get().cells()));
                }
            }
        }
        if (candidates.isEmpty()) {
            throw new IOException(file + ":1: no header was found, since the quotes do not pair up");
        }
        CsvHeader header = fields.isEmpty() ? byShape(candidates) : byNames(candidates, file, fields);
        lines.putBack(top.stream().filter(line -> line.number() >= header.line).toList());
        header.dialect.split(requireNonNull(lines.next()), lines);
        return header;
    }

    /** The line that names all the fields; of several, the widest and then the first. */
    private static CsvHeader byNames(List<CsvHeader> candidates, String file, List<String> fields) throws IOException {
        CsvHeader likeliest = byShape(candidates);
        CsvHeader best = Collections.max(
                candidates,
                Comparator.<CsvHeader>comparingInt(line -> -line.lacking(fields).size())
                        .thenComparingLong(CsvHeader::filled));
        List<String> lacking = best.lacking(fields);
        if (!lacking.isEmpty()) {
            CsvHeader shown = lacking.size() < fields.size() ? best : likeliest;
            throw new IOException(file + ":" + shown.line + ": the header has no column " + String.join(", ", lacking)
                    + ". It has " + shown.listing());
        }
        for (String field : fields) {
            try {
                new Titles(best.titles).indexOf(field);
            } catch (BadValueException e) {
                throw new IOException(file + ":" + best.line + ": " + field + ": " + e.getMessage(), e);
            }
        }
        return best;
    }

    /** Picks the separator and column count that fit most lines, and returns the first such line that is mostly filled. */
    private static CsvHeader byShape(List<CsvHeader> candidates) {
        Map<List<Integer>, List<CsvHeader>> shapes = new LinkedHashMap<>();
        candidates.forEach(line -> shapes.computeIfAbsent(
                        List.of((int) line.dialect.separator(), line.titles.size()), shape -> new ArrayList<>())
                .add(line));
        long lineCount =
                candidates.stream().mapToLong(CsvHeader::line).distinct().count();
        List<CsvHeader> table = Collections.max(
                shapes.values(),
                Comparator.<List<CsvHeader>, Boolean>comparing(
                                alike -> alike.get(0).titles.size() > 1 && alike.size() * 4L > lineCount)
                        .thenComparingInt(List::size)
                        .thenComparingInt(alike -> alike.get(0).titles.size()));
        return table.stream()
                .filter(line -> line.filled() * 2 > line.titles.size())
                .findFirst()
                .orElse(table.get(0));
    }

    private List<String> lacking(List<String> fields) {
        Titles known = new Titles(titles);
        return fields.stream().filter(field -> known.matches(field).isEmpty()).toList();
    }

    private long filled() {
        return titles.stream().filter(title -> !title.isBlank()).count();
    }

    private String listing() {
        String all = String.join(", ", titles);
        return all.length() > 300 ? all.substring(0, 300) + "..." : all;
    }

    /** Whether a row has a cell under every title, and nothing beyond the header. */
    boolean fits(List<String> cells) {
        List<String> longer = cells.size() > titles.size() ? cells : titles;
        return longer.subList(Math.min(cells.size(), titles.size()), longer.size()).stream()
                .allMatch(String::isBlank);
    }
}
