package dev.isobar.components.tail;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a rotated file to its end before it goes on, and notes how far all is acked for a restarted worker. */
final class Tail implements Subscription {
    private static final long PAUSE_MILLIS = 100;
    private static final long NOTE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** A program goes on writing to its renamed log until it is told to open the new one. */
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final TailSource source;
    private final Task task;
    private final Path path;
    private final String name;
    private final Map<Origin, Position> underWay = new LinkedHashMap<>();
    private @Nullable OpenLog log;
    private @Nullable Position next;
    private @Nullable Position noted;
    private long notedNanos = System.nanoTime() - NOTE_NANOS;
    private long currentNanos;
    private int files;

    Tail(TailSource source, Task task) {
        this.source = source;
        this.task = task;
        this.path = Path.of(source.path()).toAbsolutePath();
        this.name = String.valueOf(path.getFileName());
    }

    @Override
    public List<Source.Item> poll() throws IOException, InterruptedException {
        if (next == null) {
            next = start();
        }
        OpenLog open = log == null ? resume(next) : log;
        Optional<List<OpenLog.Line>> lines = open.read();
        if (lines.isEmpty()) {
            close();
            return List.of();
        }
        next = open.next();
        if (!lines.get().isEmpty()) {
            currentNanos = System.nanoTime();
            return records(lines.get(), files);
        }
        return open.isAtEnd() ? waitOrGoOn(open) : List.of();
    }

    private List<Source.Item> waitOrGoOn(OpenLog open) throws IOException, InterruptedException {
        if (path.toFile().length() == 0 || open.isNowAt(path)) {
            currentNanos = System.nanoTime();
        } else if (System.nanoTime() - currentNanos > LINGER_NANOS) {
            try (open) {
                open(successor(open), Position.START);
            }
            return records(List.of(open.finishLine()), files - 1);
        }
        Thread.sleep(PAUSE_MILLIS);
        return List.of();
    }

    private Position start() throws IOException {
        Optional<String> note = task.notes().isPresent() ? task.notes().get().read(task.component()) : Optional.empty();
        if (note.isPresent() || source.fromBeginning() || !Files.isRegularFile(path)) {
            return note.map(Position::parse).orElse(Position.START);
        }
        // Read rather than skipped, since a rejected record names its line.
        try (OpenLog whole = new OpenLog(path, Position.START)) {
            while (!whole.isAtEnd()) {
                if (whole.read().isEmpty()) {
                    return Position.START;
                }
            }
            return whole.next();
        }
    }

    /** In the file itself, or else in what it was renamed or copied to. */
    private OpenLog resume(Position position) throws IOException {
        for (Path file : Stream.concat(
                        Stream.of(path).filter(Files::isRegularFile),
                        position.equals(Position.START) ? Stream.empty() : rotated().stream())
                .toList()) {
            if (OpenLog.holds(file, position)) {
                return open(file, position);
            }
        }
        if (!Files.isRegularFile(path)) {
            throw new IOException("There is no file " + path + ". It is read once it is there");
        }
        return open(path, Position.START);
    }

    private OpenLog open(Path file, Position from) throws IOException {
        log = new OpenLog(file, from);
        files += from.equals(Position.START) || files == 0 ? 1 : 0;
        currentNanos = System.nanoTime();
        return log;
    }

    /** While the topology was held up, the log may have been rotated more than once. */
    private Path successor(OpenLog open) throws IOException {
        boolean passed = false;
        for (Path file : rotated()) {
            if (passed) {
                return file;
            }
            passed = open.isNowAt(file);
        }
        return path;
    }

    /** The files such as access.log.1 and access.log-20240331 that hold something, the oldest first. */
    private List<Path> rotated() throws IOException {
        try (Stream<Path> siblings = Files.list(requireNonNull(path.getParent()))) {
            return siblings.filter(
                            file -> String.valueOf(file.getFileName()).matches(Pattern.quote(name) + "[-._][-._\\dT]+"))
                    .filter(file -> file.toFile().length() > 0)
                    .sorted(Comparator.comparingLong(file -> file.toFile().lastModified()))
                    .toList();
        }
    }

    private List<Source.Item> records(List<OpenLog.Line> lines, int file) {
        List<Source.Item> items = new ArrayList<>();
        for (OpenLog.Line line : lines) {
            if (line.bytes().length > 0) {
                // Each file counts its lines from 1, and no two records under way may share an origin.
                Origin origin = new Origin(
                        file == 1 ? name : name + " (" + file + ")",
                        line.start().line() + 1);
                underWay.put(origin, line.start());
                items.add(source.decoder().decode(origin, line.bytes()));
            }
        }
        return items;
    }

    public void done(Origin origin) {
        underWay.remove(origin);
    }

    @Override
    public void settle(boolean last) throws IOException {
        Position first =
                underWay.isEmpty() ? next : underWay.values().iterator().next();
        if (first != null
                && !first.equals(noted)
                && System.nanoTime() - notedNanos >= NOTE_NANOS
                && task.notes().isPresent()) {
            task.notes().get().write(task.component(), first.text());
            noted = first;
            notedNanos = System.nanoTime();
        }
    }

    @Override
    public void close() throws IOException {
        OpenLog open = log;
        log = null;
        if (open != null) {
            open.close();
        }
    }
}
