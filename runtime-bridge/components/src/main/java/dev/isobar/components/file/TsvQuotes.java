package dev.isobar.components.file;

import dev.isobar.components.file.FileLayout.Quotes;
import dev.isobar.components.file.TextInput.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Settles whether a file with tabs has quoted values. Spreadsheets quote as in CSV, while database dumps never quote, so
 * that a title such as {@code "Hi" she said} is only text there.
 */
final class TsvQuotes {
    private static final int LINES_SEARCHED = 1_000;
    private static final int CHARS_SEARCHED = 4_000_000;

    private TsvQuotes() {}

    static boolean opensQuote(Line line) {
        return line.text().indexOf('"') >= 0
                && Stream.of(line.text().split("\t", -1))
                        .anyMatch(cell -> cell.stripLeading().startsWith("\""));
    }

    /** Judges from the file's first line that {@link #opensQuote} and those after it, which it puts back. */
    static Quotes find(Line first, NumberedLines rest, CsvHeader header) throws IOException {
        CsvDialect quoted = CsvDialect.of(FileLayout.Separator.TAB, Quotes.DOUBLE);
        CsvDialect plain = CsvDialect.of(FileLayout.Separator.TAB, Quotes.NONE);
        List<Line> read = new ArrayList<>();
        int forQuotes = 0;
        int against = 0;
        long chars = 0;
        for (Line line = first;
                line != null;
                line = read.size() < LINES_SEARCHED && chars < CHARS_SEARCHED ? rest.next() : null) {
            read.add(line);
            chars += line.text().length();
            if (!opensQuote(line)) {
                continue;
            }
            CsvDialect.Split split = quoted.split(line, rest).orElse(null);
            List<Line> more = split == null ? List.of() : split.more();
            read.addAll(more);
            chars += more.stream().mapToLong(next -> next.text().length()).sum();
            boolean fitsPlainly = Stream.concat(Stream.of(line), more.stream())
                    .allMatch(each -> header.fits(plain.unquoted(each.text())));
            // A value over several lines that are all whole rows is two stray quotes, unless it has doubled ones too.
            if (split != null
                    && header.fits(split.cells())
                    && (more.isEmpty() || !fitsPlainly || split.text().contains("\"\""))) {
                forQuotes++;
            } else if (fitsPlainly) {
                against++;
            }
        }
        rest.putBack(read.subList(1, read.size()));
        return against > 0 && against * 4 >= forQuotes ? Quotes.NONE : Quotes.DOUBLE;
    }
}
