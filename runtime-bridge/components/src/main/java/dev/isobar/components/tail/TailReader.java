package dev.isobar.components.tail;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a log's files in the order in which they were written, each to its end, wherever rotation has put them. */
final class TailReader implements Subscription {
    private static final String WENT_ON = "the line went on after its first ";
    private static final Pattern NOT_TEXT = Pattern.compile("it is not \\S+ text");

    private static final long PAUSE_MILLIS = 100;

    /** A program goes on writing to its renamed log until it is told to open the new one. */
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final int BLOCK_BYTES = 4_096;

    private static final String KEEP_MORE = "Keep more rotated files beside the log, plain or gzipped";

    private final TailSource source;
    private final Source.Start start;
    private final MessageDecoder decoder;
    private final Path path;
    private final String name;
    private final Charset charset;
    private final Optional<NotedOffset> noted;

    /** The items of the current poll. If the poll fails, the next one returns them. */
    private final List<Source.Item> found = new ArrayList<>();

    /** How far each file was read, by its number, until all of it is committed. */
    private final NavigableMap<Long, Long> lengths = new TreeMap<>();

    private @Nullable OpenLog log;
    private @Nullable LogCursor next;
    private Source.@Nullable Split declared;

    /** The saved offset, which may be some lines after its cursor. */
    private long first;

    private long lastActiveNanos;
    private long lastReadNanos;

    TailReader(TailSource source, Task task, Source.Start start) {
        this.source = source;
        this.start = start;
        this.charset = Charset.forName(source.encoding());
        this.decoder = new MessageDecoder(source.format(), task.secrets());
        this.path = Path.of(source.path()).toAbsolutePath();
        this.name = String.valueOf(path.getFileName());
        this.noted =
                task.notes().filter(notes -> !start.stored()).map(notes -> new NotedOffset(notes, task.component()));
    }

    @Override
    public List<Source.Item> poll() throws IOException, InterruptedException {
        boolean caughtUp = false;
        if (next == null) {
            advance(begin(), false);
            // Save the start at once, so that a restart does not begin at a later end of the file.
            flushCommits(true);
        } else if (log == null) {
            caughtUp = !reopen(next);
        } else {
            caughtUp = !read(log);
        }
        if (caughtUp && found.isEmpty()) {
            Thread.sleep(PAUSE_MILLIS);
        }
        List<Source.Item> items = List.copyOf(found);
        found.clear();
        return items;
    }

    private LogCursor begin() throws IOException {
        Optional<Source.Offset> saved = Optional.ofNullable(start.offsets().get(Source.ONLY_SPLIT));
        if (saved.isEmpty() && noted.isPresent()) {
            saved = noted.get().read();
        }
        if (saved.isPresent()) {
            first = saved.get().position();
            return LogCursor.parse(saved.get().cursor());
        }
        LogFolder folder = LogFolder.of(path);
        LogCursor beginning = new LogCursor(0, FileIdentity.firstAfter(folder.lastRotatedWrite()), 0, 0, 0);
        if (folder.current().isEmpty()) {
            return beginning;
        }
        boolean toEnd = !source.fromBeginning() && !start.reread();
        // Read rather than skipped, since a rejected record names its line.
        try (OpenLog whole = new OpenLog(folder.current().get(), beginning)) {
            while (toEnd && !whole.isAtEnd()) {
                if (whole.read().isEmpty()) {
                    return beginning;
                }
            }
            return whole.next();
        }
    }

    /** Opens the cursor's file, and returns whether there may be more to read. */
    private boolean reopen(LogCursor cursor) throws IOException {
        LogFolder folder = LogFolder.of(path);
        if (!cursor.identity().isKnown()) {
            List<RotatedFile> files = folder.after(cursor.identity().modified());
            if (files.isEmpty() && !Files.isRegularFile(path)) {
                throw new IOException("There is no file " + path + ". It is read once it is there");
            }
            if (files.isEmpty()) {
                advance(cursor, true);
                return false;
            }
            openFirst(folder, files, cursor, List.of());
            return true;
        }
        Optional<RotatedFile> file = folder.find(cursor);
        if (file.isPresent()) {
            openFirst(folder, List.of(file.get()), cursor, List.of());
        } else if (folder.isUnchanged()) {
            found.add(new Source.Loss(path + " was cut off or replaced, and no rotated file has what it held."
                    + " Any lines after line " + cursor.line() + " are lost, as is any later file that is gone. "
                    + KEEP_MORE));
            advance(cursor.nextFile(), false);
        }
        return true;
    }

    /** Reads a chunk, and returns whether there may be more to read. */
    private boolean read(OpenLog open) throws IOException {
        Optional<List<OpenLog.Line>> lines = open.read();
        if (lines.isEmpty()) {
            closeLog();
            return true;
        }
        for (OpenLog.Line line : lines.get()) {
            found.addAll(records(line));
        }
        if (open.isAtEnd()) {
            emitLastLine(open);
        } else {
            lastReadNanos = System.nanoTime();
        }
        Optional<RotatedFile> current = RotatedFile.at(path, "");
        boolean inPlace = current.isPresent() && open.isNow(current.get());
        if (inPlace || !open.isAtEnd()) {
            lastActiveNanos = System.nanoTime();
            advance(open.next(), open.isAtEnd());
            return !open.isAtEnd();
        }
        return leave(open);
    }

    /** Called at the end of a rotated file. Returns whether it has moved on to the next file. */
    private boolean leave(OpenLog open) throws IOException {
        LogFolder folder = LogFolder.of(path);
        long modified = open.next().identity().modified();
        // Search only the rotated files: the current file is another one, even if it begins with the same bytes.
        Optional<RotatedFile> own = folder.findRotated(open.next().identity());
        List<RotatedFile> later = own.isPresent() ? folder.after(own.get(), modified) : folder.after(modified);
        List<Source.Item> before = new ArrayList<>();
        if (own.isEmpty() && !later.isEmpty() && !later.get(0).isReadable()) {
            // The first of them is the open file itself, which has been compressed since.
            later = later.subList(1, later.size());
        } else if (own.isEmpty() && folder.anyRotated(later)) {
            before.add(new Source.Loss(path + " was rotated faster than it was read, and its oldest files are gone."
                    + " Any between the one that was being read and "
                    + later.get(0).name() + " are lost. " + KEEP_MORE));
        }
        if (later.isEmpty()) {
            lastActiveNanos = System.nanoTime();
        }
        if (!folder.anyRotated(later) && System.nanoTime() - lastActiveNanos < LINGER_NANOS) {
            advance(open.next(), later.isEmpty());
            return false;
        }
        before.addAll(0, records(open.unfinishedLine()));
        openFirst(folder, later, open.next().nextFile(), before);
        return true;
    }

    /**
     * Continues in the first readable file of these. Changes nothing if the log was rotated since the listing.
     *
     * @param before items to return ahead of that file's lines
     */
    private void openFirst(LogFolder folder, List<RotatedFile> files, LogCursor from, List<Source.Item> before)
            throws IOException {
        List<RotatedFile> unreadable =
                files.stream().takeWhile(file -> !file.isReadable()).toList();
        OpenLog opened = unreadable.size() < files.size() ? new OpenLog(files.get(unreadable.size()), from) : null;
        OpenLog unused = opened;
        try {
            if (!folder.isUnchanged()) {
                return;
            }
            unused = log;
            log = opened;
            found.addAll(before);
            LogCursor cursor = from;
            for (RotatedFile file : unreadable) {
                found.add(new Source.Loss("The lines in " + file.path() + " are lost, since it was compressed before"
                        + " they were read. " + KEEP_MORE));
                cursor = from.with(FileIdentity.firstAfter(file.modified()));
            }
            lastActiveNanos = System.nanoTime();
            advance(opened == null ? cursor : opened.next(), false);
        } finally {
            if (unused != null) {
                unused.close();
            }
        }
    }

    /**
     * Emits a last line that has no line break, once it has stopped growing. The cursor records where the line was cut, so
     * that a restart gives the same record.
     */
    private void emitLastLine(OpenLog open) throws IOException {
        if (open.readUpTo() == open.next().offset() || open.next().position() < first) {
            return;
        }
        if (open.next().cut() == 0) {
            // A program that buffers its output writes whole blocks, which end in the middle of a line.
            if (Duration.ofNanos(System.nanoTime() - lastReadNanos).compareTo(source.lineEndWait()) < 0
                    || open.readUpTo() % BLOCK_BYTES == 0) {
                return;
            }
            lastReadNanos = System.nanoTime();
            if (records(open.unfinishedLine()).stream().noneMatch(Source.Good.class::isInstance)) {
                return;
            }
            open.cutLine();
            advance(open.next(), false);
        }
        records(open.unfinishedLine()).stream().findFirst().ifPresent(found::add);
        first = open.next().position() + 1;
    }

    /** A line's record, and a rejection if the line went on after that was emitted. */
    private List<Source.Item> records(OpenLog.Line line) throws IOException {
        LogCursor at = line.start();
        byte[] bytes = line.bytes();
        boolean wentOn = at.cut() > 0 && bytes.length > at.cut();
        // Each file counts its lines from 1.
        Origin origin = new Origin(at.files() == 0 ? name : name + " (" + (at.files() + 1) + ")", at.line() + 1);
        List<Source.Item> items = new ArrayList<>(1);
        if (!isBlank(bytes) && at.position() >= first) {
            items.add(decode(origin, at.position(), wentOn ? Arrays.copyOf(bytes, at.cut()) : bytes));
        }
        if (wentOn && at.position() + at.cut() >= first) {
            items.add(new Source.Bad(
                    origin,
                    Source.ONLY_SPLIT,
                    at.position() + at.cut(),
                    WENT_ON + at.cut() + " bytes had been emitted. Raise \"Wait for a line's end\"",
                    new String(bytes, charset)));
        }
        return items;
    }

    /** Whether a rejected record's text is exactly a line of which nothing was emitted. */
    static boolean isUnreadLine(Source.Bad bad) {
        return !bad.reason().startsWith(WENT_ON)
                && !NOT_TEXT.matcher(bad.reason()).matches();
    }

    private static boolean isBlank(byte[] line) {
        for (byte next : line) {
            if (next != ' ' && next != '\t') {
                return false;
            }
        }
        return true;
    }

    /** Formats read UTF-8. */
    private Source.Item decode(Origin origin, long position, byte[] line) throws IOException {
        try {
            byte[] message = charset.equals(StandardCharsets.UTF_8)
                    ? line
                    : charset.newDecoder()
                            .decode(ByteBuffer.wrap(line))
                            .toString()
                            .getBytes(StandardCharsets.UTF_8);
            return decoder.decode(origin, Source.ONLY_SPLIT, position, message);
        } catch (CharacterCodingException e) {
            return new Source.Bad(
                    origin, Source.ONLY_SPLIT, position, "it is not " + charset + " text", new String(line, charset));
        }
    }

    private void advance(LogCursor cursor, boolean caughtUp) {
        next = cursor;
        lengths.put(cursor.files(), cursor.offset());
        Source.Offset offset = new Source.Offset(Math.max(first, cursor.position()), cursor.text());
        Source.Split split = new Source.Split(Source.ONLY_SPLIT, offset, caughtUp);
        if (!split.equals(declared)) {
            declared = split;
            found.add(new Source.Splits(List.of(split)));
            noted.ifPresent(note -> note.declared(offset));
        }
    }

    @Override
    public void commit(String split, long position) {
        lengths.headMap(LogCursor.fileAt(position)).clear();
        noted.ifPresent(note -> note.commit(position));
    }

    @Override
    public List<Source.Lag> lag(Map<String, Long> acked) throws IOException {
        Long position = acked.get(Source.ONLY_SPLIT);
        if (next == null || position == null) {
            return List.of();
        }
        long read = lengths.tailMap(LogCursor.fileAt(position)).values().stream()
                .mapToLong(Long::longValue)
                .sum();
        long lag = Math.max(0, read - LogCursor.offsetAt(position)) + unread(next);
        return List.of(new Source.Lag(Source.ONLY_SPLIT, name, lag, Source.Lag.Unit.BYTES));
    }

    /** A line that has no end yet is no lag, so this counts from the last byte read. A compressed file counts as it lies. */
    private long unread(LogCursor cursor) throws IOException {
        LogFolder folder = LogFolder.of(path);
        long modified = cursor.identity().modified();
        RotatedFile own = cursor.identity().isKnown() ? folder.find(cursor).orElse(null) : null;
        if (own == null) {
            return size(folder.after(modified));
        }
        long rest = Math.max(0, Files.size(own.path()) - (log == null ? cursor.offset() : log.readUpTo()));
        return rest + (own.path().equals(path) ? 0 : size(folder.after(own, modified)));
    }

    private static long size(List<RotatedFile> files) {
        return files.stream().mapToLong(file -> file.path().toFile().length()).sum();
    }

    @Override
    public void flushCommits(boolean last) throws IOException {
        if (noted.isPresent()) {
            noted.get().write(last);
        }
    }

    private void closeLog() throws IOException {
        OpenLog open = log;
        try (open) {
            log = null;
        }
    }

    @Override
    public void close() throws IOException {
        declared = null;
        closeLog();
    }
}
