package dev.isobar.components.file;

import dev.isobar.api.Field;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.format.WantedColumn;
import dev.isobar.components.format.WantedFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads typed records from a file, or from the files of a {@link FileSet}. In one file, a record's position is its number,
 * which keeps rising when the file is looped.
 */
public final class FileSource implements Source {
    private static final long serialVersionUID = 1;

    private final InputFile file;
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, String> titles = new HashMap<>();
    private final Map<String, Spelling> spellings = new HashMap<>();
    private FileLayout layout = FileLayout.AUTO;
    private Spelling spelling = Spelling.AUTO;
    private @Nullable BinaryFormat binary;
    private double perSecond;
    private boolean looping;
    private boolean watching;

    /**
     * The first records of the input.
     *
     * @param doubts by field, why the file does not settle how it is written
     * @param ended whether the input has no other records
     */
    public record Trial(List<Item> first, Map<String, String> doubts, boolean ended) {}

    private FileSource(InputFile file) {
        this.file = file;
    }

    public static FileSource of(InputFile file) {
        return new FileSource(file);
    }

    public FileSource reading(Field... more) {
        Collections.addAll(fields, more);
        return this;
    }

    /** Reads the field from another column than that of its name: a title, a path such as {@code user.name}, or a number. */
    public FileSource from(String field, String column) {
        titles.put(field, column);
        return this;
    }

    /** For many fields at once, since javac cannot compile a chain of a thousand calls. */
    public FileSource from(List<String> names, List<String> columns) {
        for (int i = 0; i < names.size(); i++) {
            from(names.get(i), columns.get(i));
        }
        return this;
    }

    public FileSource layout(FileLayout stated) {
        layout = stated;
        return this;
    }

    /** For every field that has no spelling of its own. */
    public FileSource spelled(Spelling stated) {
        spelling = stated;
        return this;
    }

    public FileSource spelled(List<String> names, Spelling stated) {
        names.forEach(name -> spellings.put(name, stated));
        return this;
    }

    /** Reads files that are not text. */
    public FileSource binary(BinaryFormat format) {
        binary = format;
        return this;
    }

    public FileSource perSecond(double records) {
        perSecond = records;
        return this;
    }

    public FileSource looping() {
        looping = true;
        return this;
    }

    /** Goes on to read each file that is added to the folder. */
    public FileSource watching() {
        watching = true;
        return this;
    }

    @Override
    public List<String> fields() {
        return fields.stream().map(Field::name).toList();
    }

    @Override
    public OptionalDouble rate() {
        return perSecond > 0 ? OptionalDouble.of(perSecond) : OptionalDouble.empty();
    }

    @Override
    public Positions positions() {
        return Positions.NUMBERED;
    }

    @Override
    public Records open(Task task, Start start) throws IOException {
        if (watching || FileSet.of(file).isPresent()) {
            // Tasks that listed the folder at different times would number its records differently.
            return task.index() == 0
                    ? new FolderReader(this, start.only(), System::nanoTime)
                    : new NoShare(watching || looping);
        }
        return new FileShare(
                file.name(),
                file,
                length -> formatOf(List.of(new FileContent(file.name(), file, length))),
                new FileShare.Part(task.index(), task.count(), looping),
                start.only());
    }

    /** Reads the records that are there now, once, and blocks as long as that takes. */
    public Records readOnce() throws IOException {
        List<FileContent> files = contents();
        return new SinglePass(files, formatOf(files));
    }

    @Override
    public List<Item> decodeAgain(Task task, List<Bad> records) throws IOException {
        return SecondReading.of(this, contents(), records);
    }

    @Override
    public Records preview(Task task) throws IOException {
        return readOnce();
    }

    /** As {@link #readOnce()}, for these fields in place of the source's own. */
    public Records readOnce(WantedFields... wanted) throws IOException {
        List<FileContent> files = contents();
        List<WantedColumn> columns = Stream.of(wanted)
                .flatMap(some -> some.columns(field -> spellings.getOrDefault(field, spelling)).stream())
                .toList();
        return new SinglePass(files, format(columns, new ColumnSurvey(files, layout, columns)));
    }

    /** Reads up to this many records, but gives up if the first would take a long survey. */
    public Trial tryFirst(int count) throws IOException {
        List<FileContent> files = contents();
        List<WantedColumn> columns = columns();
        ColumnSurvey survey = new ColumnSurvey(files, layout, columns);
        List<Item> first = new ArrayList<>();
        boolean ended = false;
        try (SinglePass pass = new SinglePass(files, format(columns, survey))) {
            for (int i = 0; i < count && !ended; i++) {
                Optional<Item> item = pass.step();
                ended = item.isEmpty();
                item.filter(read -> !(read instanceof Idle)).ifPresent(first::add);
            }
        }
        Map<String, String> doubts = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            String field = columns.get(i).field().name();
            if (survey.isSettled(i)) {
                survey.doubt(i).ifPresent(doubt -> doubts.put(field, doubt));
            }
        }
        return new Trial(first, doubts, ended);
    }

    /** What the first records show, whatever fields this source was given. Empty if there are none. */
    public Optional<FoundFormat> findFormat() throws IOException {
        return new FormatFinder(contents(), layout).find();
    }

    /** The format in which to read any of these files, whose columns share their conventions. */
    FileFormat formatOf(List<FileContent> files) {
        List<WantedColumn> columns = columns();
        return format(columns, new ColumnSurvey(files, layout, columns));
    }

    private FileFormat format(List<WantedColumn> columns, ColumnSurvey survey) {
        if (binary != null) {
            return binary.reading(columns);
        }
        return (name, content) ->
                new TypedRecords(name, RawRecords.open(name, content, layout, columns), columns, survey);
    }

    private List<WantedColumn> columns() {
        return fields.stream()
                .map(field -> WantedColumn.of(field, titles, spellings.getOrDefault(field.name(), spelling)))
                .toList();
    }

    private List<FileContent> contents() throws IOException {
        FileSet files = FileSet.of(file).orElse(null);
        return files == null
                ? List.of(FileContent.whole(file.name(), file))
                : files.names().stream()
                        .map(name -> FileContent.whole(name, files.file(name)))
                        .toList();
    }

    /** The name of the file, folder or wildcard. */
    public String name() {
        return file.name();
    }

    InputFile file() {
        return file;
    }

    boolean isLooping() {
        return looping;
    }

    boolean isWatching() {
        return watching;
    }
}
