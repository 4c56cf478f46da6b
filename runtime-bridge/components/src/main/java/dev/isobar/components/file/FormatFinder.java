package dev.isobar.components.file;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.CellValues;
import dev.isobar.components.cell.ColumnFinder;
import dev.isobar.components.cell.DecimalMark;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.file.FileLayout.Content;
import dev.isobar.components.file.FileLayout.Quotes;
import dev.isobar.components.format.Message;
import dev.isobar.components.format.NestedColumns;
import dev.isobar.components.format.Titles;
import dev.isobar.components.format.WantedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds how files are written, for the user to confirm. A run guesses far less, since no one sees its guesses. */
final class FormatFinder {
    private static final int RECORDS_READ = 1_000;
    private static final int CHARS_READ = 10_000_000;
    private static final int SURVEY_STEPS = 50;
    private static final Pattern LOG = Pattern.compile("(?i).*\\.log([-._][-._\\d]+)?(\\.gz)?");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    /** One is proposed if it alone reads all of a column. */
    private static final List<String> PATTERNS = List.of(
            "EEE MMM d HH:mm:ss yyyy",
            "MMM d HH:mm:ss",
            "yyyy-MM",
            "d/M/yy",
            "M/d/yy",
            "d/M/yy H:mm[:ss]",
            "M/d/yy H:mm[:ss]",
            "M/d/yy h:mm[:ss] a",
            "dd.MM.yy",
            "dd.MM.yy H:mm[:ss]",
            "d-MMM-yy");

    private record Sample(FileLayout layout, List<RawRecord> records) {}

    private final List<FileContent> files;
    private final FileLayout stated;

    /** Of the stated layout it keeps what no file can show. The rest may have been found in another file. */
    FormatFinder(List<FileContent> files, FileLayout stated) {
        this.files = files;
        this.stated = stated;
    }

    Optional<FoundFormat> find() throws IOException {
        Sample sample = sample(stated.content() == Content.TEXT ? Content.TEXT : Content.AUTO, false);
        if (sample.layout().content() == Content.CSV) {
            if (LOG.matcher(files.get(0).name()).matches() && !isTable(sample)) {
                sample = sample(Content.TEXT, true);
            } else {
                Sample headed = sample(Content.CSV, true);
                sample = hasHeader(headed) ? headed : sample;
            }
        }
        List<RawRecord> records = sound(sample);
        if (records.isEmpty()) {
            if (sample.records().isEmpty()) {
                return Optional.empty();
            }
            RawRecord first = sample.records().get(0);
            throw new IOException("No record can be read. Line " + first.line() + ": " + first.fault());
        }
        return Optional.of(
                sample.layout().content() == Content.TEXT
                        ? new FoundFormat(
                                sample.layout(),
                                List.of(new FoundFormat.Column(
                                        new FoundColumn("text", Type.STRING, false), "", "", false)),
                                false)
                        : withConventions(sample.layout(), records));
    }

    /** Goes on to further files while they have the same layout. */
    private Sample sample(Content content, boolean header) throws IOException {
        Quotes quotes = stated.quotes() == Quotes.NONE ? Quotes.NONE : Quotes.AUTO;
        FileLayout asked = new FileLayout(content, stated.encoding(), FileLayout.Separator.AUTO, header, quotes);
        FileLayout found = asked;
        List<RawRecord> records = new ArrayList<>();
        int chars = 0;
        for (int i = 0; i < files.size() && records.size() < RECORDS_READ && chars < CHARS_READ; i++) {
            FileContent file = files.get(i);
            try (RawRecords raw = RawRecords.open(file.name(), file.open(), asked, List.of())) {
                boolean isFirst = records.isEmpty();
                if (!isFirst && raw.layout().separator() != found.separator()) {
                    continue;
                }
                for (RawRecord record;
                        records.size() < RECORDS_READ
                                && chars < CHARS_READ
                                && (record = raw.next().orElse(null)) != null; ) {
                    records.add(record);
                    chars += record.text().length();
                }
                found = isFirst ? raw.layout() : found;
            }
        }
        return new Sample(found, records);
    }

    /** The lines of a log may have a comma or two as well. */
    private static boolean isTable(Sample sample) {
        return sample.records().stream().allMatch(record -> record.cells().size() > 2);
    }

    /** A first row is data if it has a number or a date wherever the other rows have. Years make good titles, though. */
    private boolean hasHeader(Sample headed) throws IOException {
        List<RawRecord> records = sound(headed);
        if (records.isEmpty()) {
            return stated.header();
        }
        List<String> titles = headed.records().stream()
                .filter(record -> record.fault() == null)
                .findFirst()
                .orElseThrow()
                .titles();
        List<String> numbers =
                IntStream.range(0, titles.size()).mapToObj(String::valueOf).toList();
        ColumnFinder finder = new ColumnFinder(Spelling.AUTO);
        for (RawRecord record : records) {
            finder.add(
                    numbers,
                    record.cells()
                            .subList(0, Math.min(numbers.size(), record.cells().size())));
        }
        List<FoundColumn> below = finder.columns();
        finder.add(
                numbers,
                titles.stream().map(title -> new Cell(title, Cell.Kind.UNTYPED)).toList());
        List<FoundColumn> withTitles = finder.columns();
        List<Integer> typed = IntStream.range(0, below.size())
                .filter(i ->
                        below.get(i).type() != Type.STRING && !titles.get(i).isBlank())
                .boxed()
                .toList();
        if (typed.isEmpty()) {
            return stated.header();
        }
        return typed.stream().anyMatch(i -> withTitles.get(i).type() == Type.STRING)
                || (typed.size() > 1 && typed.stream().map(titles::get).allMatch(YEAR.asMatchPredicate()));
    }

    /** The records with no fault. A CSV column whose title is blank or not its own gets its number instead. */
    private static List<RawRecord> sound(Sample sample) {
        Map<List<String>, List<String>> distinct = new HashMap<>();
        return sample.records().stream()
                .filter(record -> record.fault() == null)
                .map(record -> sample.layout().content() != Content.CSV
                        ? record
                        : new RawRecord(
                                record.line(),
                                record.text(),
                                distinct.computeIfAbsent(record.titles(), FormatFinder::distinct),
                                record.cells(),
                                null))
                .toList();
    }

    private static List<String> distinct(List<String> titles) {
        Titles known = new Titles(titles);
        return IntStream.range(0, titles.size())
                .mapToObj(i ->
                        titles.get(i).isBlank() || known.matches(titles.get(i)).size() > 1
                                ? String.valueOf(i + 1)
                                : titles.get(i))
                .toList();
    }

    private FoundFormat withConventions(FileLayout layout, List<RawRecord> records) throws IOException {
        Map<String, List<Cell>> values = new HashMap<>();
        for (RawRecord record : records) {
            for (int i = 0; i < record.cells().size(); i++) {
                if (!CellValues.isMissing(Type.DATE, record.cells().get(i))) {
                    values.computeIfAbsent(record.titles().get(i), title -> new ArrayList<>())
                            .add(record.cells().get(i));
                }
            }
        }
        List<Message> messages = records.stream()
                .filter(record -> record.fault() == null)
                .map(record -> new Message(record.titles(), record.cells()))
                .toList();
        // A separator at the end of each line makes a column with neither title nor values.
        List<FoundColumn> found = NestedColumns.in(messages, Spelling.AUTO).stream()
                .filter(column ->
                        values.containsKey(column.title()) || !column.title().matches("\\d{1,3}"))
                .toList();
        List<WantedColumn> open = found.stream()
                .map(column ->
                        new WantedColumn(new Field(column.title(), column.type(), true), column.title(), Spelling.AUTO))
                .toList();
        List<FoundFormat.Column> columns = new ArrayList<>();
        boolean lacksZone = false;
        try (ColumnSurvey survey = new ColumnSurvey(files, layout, open)) {
            survey(survey);
            for (FoundColumn column : found) {
                int at = columns.size();
                List<Cell> cells = values.getOrDefault(column.title(), List.of());
                FoundFormat.Column spelled = inPattern(column, cells, records.size())
                        .orElseGet(() -> new FoundFormat.Column(
                                narrowed(column, cells, survey.convention(at).orElse("")),
                                survey.convention(at).orElse(""),
                                survey.currency(at).orElse(""),
                                survey.doubt(at).isPresent()));
                Spelling spelling = Spelling.AUTO.as(spelled.convention());
                lacksZone |= spelled.found().type() == Type.TIMESTAMP
                        && !cells.stream().allMatch(cell -> CellValues.hasZone(cell, spelling));
                columns.add(spelled);
            }
        }
        return new FoundFormat(layout, columns, lacksZone);
    }

    /** Only once the decimal mark is known does 1,200 turn out to be a whole number. */
    private static FoundColumn narrowed(FoundColumn column, List<Cell> cells, String convention) {
        Spelling spelling = Spelling.AUTO.as(convention);
        String mark = spelling.decimalMark() == DecimalMark.COMMA ? "," : ".";
        boolean whole = column.type() == Type.DOUBLE
                && cells.stream()
                        .allMatch(cell ->
                                !cell.text().contains(mark) && CellValues.isReadable(Type.LONG, cell, spelling));
        return whole ? new FoundColumn(column.title(), Type.LONG, column.optional()) : column;
    }

    private static void survey(ColumnSurvey survey) throws IOException {
        try {
            for (int steps = 1; survey.step() && steps < SURVEY_STEPS; ) {
                steps++;
            }
        } catch (BadFileException laterFileDiffers) {
            // The run reports that file. Those before it are enough for a proposal.
        }
    }

    private static Optional<FoundFormat.Column> inPattern(FoundColumn column, List<Cell> cells, int records) {
        if (cells.isEmpty() || !Set.of(Type.STRING, Type.DATE, Type.TIMESTAMP).contains(column.type())) {
            return Optional.empty();
        }
        List<String> fitting = PATTERNS.stream()
                .filter(pattern -> {
                    // Up to the end of a leap year, any day exists.
                    Spelling spelling = Spelling.AUTO.as(pattern).until("2024-12-31");
                    return cells.stream().allMatch(cell -> CellValues.isReadable(Type.TIMESTAMP, cell, spelling));
                })
                .toList();
        if (fitting.size() != 1) {
            return Optional.empty();
        }
        Type type = fitting.get(0).contains(":mm") ? Type.TIMESTAMP : Type.DATE;
        return Optional.of(new FoundFormat.Column(
                new FoundColumn(column.title(), type, cells.size() < records), fitting.get(0), "", false));
    }
}
