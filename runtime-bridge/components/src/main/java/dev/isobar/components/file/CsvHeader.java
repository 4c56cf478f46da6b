package dev.isobar.components.file;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.file.TextInput.Line;
import dev.isobar.components.format.Titles;
import dev.isobar.components.format.WantedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A CSV file's header and separator. Titles and notes may stand above the header. In a file with no header, the columns are
 * named column_1, column_2 and so on.
 */
record CsvHeader(CsvDialect dialect, long line, List<String> titles) {
    private static final int LINES_SEARCHED = 100;
    private static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,5}");
    private static final Pattern TSV = Pattern.compile("(?i).*\\.(tsv|tab)(\\.gz)?");

    /** Leaves {@code lines} at the first row. */
    static CsvHeader find(NumberedLines lines, String file, FileLayout layout, List<WantedColumn> columns)
            throws IOException {
        List<CsvDialect> dialects = dialects(file, layout);
        List<Line> top = new ArrayList<>();
        List<CsvHeader> candidates = new ArrayList<>();
        for (Line line; top.size() < LINES_SEARCHED && (line = lines.next()) != null; ) {
            top.add(line);
            for (CsvDialect dialect : line.text().isBlank() ? List.<CsvDialect>of() : dialects) {
                Optional<CsvDialect.Split> split = dialect.split(line, lines);
                if (split.isPresent()) {
                    lines.putBack(split.get().more());
                    candidates.add(
                            new CsvHeader(dialect, line.number(), split.get().cells()));
                } else if (dialect.separator() == FileLayout.Separator.TAB
                        && layout.quotes() == FileLayout.Quotes.AUTO) {
                    candidates.add(new CsvHeader(dialect, line.number(), dialect.unquoted(line.text())));
                }
            }
        }
        if (candidates.isEmpty()) {
            throw new BadFileException(
                    file + ":1: the quotes do not pair up. If they are only text here, set Quotes to none");
        }
        if (!layout.header()) {
            lines.putBack(top);
            return numbered(byShape(candidates), file, columns);
        }
        List<String> wanted = columns.stream().map(WantedColumn::title).toList();
        CsvHeader shaped = byShape(candidates);
        // Any row has a second column, so numbers cannot tell which line is the header.
        CsvHeader header =
                wanted.stream().allMatch(shaped::hasColumnNumber) ? shaped : byNames(candidates, wanted, shaped);
        lines.putBack(top.stream().filter(line -> line.number() >= header.line).toList());
        Line own = requireNonNull(lines.next());
        if (own.fault() != null) {
            throw new BadFileException(file + ":" + own.number() + ": " + own.fault());
        }
        header.check(file, wanted);
        header.dialect.split(own, lines);
        return header;
    }

    /** Where several fit equally, as for a single column, the first is taken. */
    private static List<CsvDialect> dialects(String file, FileLayout layout) {
        FileLayout.Separator usual =
                TSV.matcher(file).matches() ? FileLayout.Separator.TAB : FileLayout.Separator.COMMA;
        return Stream.concat(Stream.of(usual), Stream.of(FileLayout.Separator.values()))
                .distinct()
                .filter(separator -> layout.separator() == FileLayout.Separator.AUTO
                        ? separator != FileLayout.Separator.AUTO
                        : separator == layout.separator())
                .map(separator -> CsvDialect.of(separator, layout.quotes()))
                .toList();
    }

    private static CsvHeader numbered(CsvHeader row, String file, List<WantedColumn> columns) throws BadFileException {
        int width = row.titles.size();
        CsvHeader header = new CsvHeader(
                row.dialect,
                0,
                IntStream.rangeClosed(1, width)
                        .mapToObj(number -> "column_" + number)
                        .toList());
        List<Integer> places = header.places(columns, false);
        for (int i = 0; i < places.size(); i++) {
            if (places.get(i) >= width) {
                throw new BadFileException(
                        file + ":" + row.line + ": " + columns.get(i).field().name() + " is column "
                                + (places.get(i) + 1) + ", but the rows have " + width);
            }
        }
        return header;
    }

    /** The line that names most of the fields; of several, the widest and then the first. */
    private static CsvHeader byNames(List<CsvHeader> candidates, List<String> fields, CsvHeader otherwise) {
        CsvHeader best = otherwise;
        int fewestLacking = fields.size();
        for (CsvHeader line : candidates) {
            // Matching names is costly in a wide file, so lines that cannot win are passed over.
            if (fewestLacking > 0 || line.filled() > best.filled()) {
                int lacking = line.lacking(fields).size();
                if (lacking < fewestLacking
                        || (lacking == fewestLacking && lacking < fields.size() && line.filled() > best.filled())) {
                    best = line;
                    fewestLacking = lacking;
                }
            }
        }
        return best;
    }

    private void check(String file, List<String> fields) throws BadFileException {
        List<String> lacking = lacking(fields);
        if (!lacking.isEmpty()) {
            throw new BadFileException(file + ":" + line + ": the header has no column " + listing(lacking)
                    + ". It has " + listing(titles)
                    + (lacking.size() < fields.size() ? "" : ". If that is no header, turn Header off or set Format"));
        }
        Titles known = new Titles(titles);
        for (String field : fields) {
            List<Integer> found = known.matches(field);
            if (found.size() > 1) {
                throw new BadFileException(file + ":" + line + ": " + field + ": it could be column "
                        + (found.get(0) + 1) + " or column " + (found.get(1) + 1) + ". Rename one of them");
            }
        }
    }

    /** Each field's column, from 0: that of its title, or of its number, or in a file with no header the next in order. */
    List<Integer> places(List<WantedColumn> columns, boolean hasHeader) {
        Titles known = new Titles(titles);
        List<Integer> places = new ArrayList<>();
        for (WantedColumn column : columns) {
            List<Integer> named = known.matches(column.title());
            String number = hasHeader ? column.title() : column.title().replaceFirst("^column_", "");
            places.add(
                    !named.isEmpty()
                            ? named.get(0)
                            : NUMBER.matcher(number).matches() ? Integer.parseInt(number) - 1 : places.size());
        }
        return places;
    }

    /** Picks the separator and column count that fit most lines, and returns the first such line that is mostly filled. */
    private static CsvHeader byShape(List<CsvHeader> candidates) {
        Map<List<Integer>, List<CsvHeader>> shapes = new LinkedHashMap<>();
        candidates.forEach(line -> shapes.computeIfAbsent(
                        List.of((int) line.dialect.separator().character, line.titles.size()),
                        shape -> new ArrayList<>())
                .add(line));
        long lineCount =
                candidates.stream().mapToLong(CsvHeader::line).distinct().count();
        List<CsvHeader> table = Collections.max(
                shapes.values(),
                Comparator.<List<CsvHeader>, Boolean>comparing(
                                alike -> alike.get(0).titles.size() > 1 && alike.size() * 4L > lineCount)
                        .thenComparingInt(List::size)
                        .thenComparingInt(alike -> alike.get(0).titles.size()));
        return table.stream().filter(CsvHeader::isMostlyFilled).findFirst().orElse(table.get(0));
    }

    private List<String> lacking(List<String> fields) {
        Titles known = new Titles(titles);
        return fields.stream()
                .filter(field -> known.matches(field).isEmpty() && !hasColumnNumber(field))
                .toList();
    }

    private boolean hasColumnNumber(String field) {
        return NUMBER.matcher(field).matches() && Integer.parseInt(field) <= titles.size();
    }

    /** Exports of data frames give their first column, the index, no title. */
    private boolean isMostlyFilled() {
        return filled() * 2 > titles.size() - (titles.get(0).isBlank() ? 1 : 0);
    }

    private long filled() {
        return titles.stream().filter(title -> !title.isBlank()).count();
    }

    private static String listing(List<String> names) {
        String all = String.join(", ", names);
        return all.length() > 300 ? all.substring(0, 300) + "..." : all;
    }

    /** Whether a row has a cell under every title, and nothing beyond the header. */
    boolean fits(List<String> cells) {
        List<String> longer = cells.size() > titles.size() ? cells : titles;
        return longer.subList(Math.min(cells.size(), titles.size()), longer.size()).stream()
                .allMatch(String::isBlank);
    }
}
