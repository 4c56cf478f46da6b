package dev.isobar.components.file;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of a {@link FileSet} one after another, as one split.
 *
 * <p>Positions depend on the order of the files, and a folder may list other files after a crash. So the order is fixed
 * before any record is read: the reader declares a {@link FilePlan} as its cursor, at a position beyond all earlier ones,
 * and waits for the engine's commit of that position, which says that the plan is saved. A crash before that loses a plan
 * of which nothing was read. A restart after it gets the plan back. The reader touches no file while it waits, so it cannot
 * fail and be reopened with a plan that is not saved.
 */
final class FolderReader implements Source.Records {
    private static final int SCANS_PER_STEP = 16;
    private static final Optional<Source.Item> IDLE = Optional.of(new Source.Idle());

    private final FileSource source;
    private final @Nullable FolderWatch watch;
    private final Deque<Source.Item> losses = new ArrayDeque<>();
    // Volatile where lag() reads it, which is on another thread.
    private volatile FilePlan plan;
    private String cursor;
    private volatile long file;
    private long firstRecord;
    private @Nullable FileSet files;
    private @Nullable FileFormat format;
    private volatile @Nullable FileShare current;
    private @Nullable NextPlan next;
    private long awaited;
    private volatile long committed;
    private boolean unlistable;

    /** How many files in a row have had no record, so that a loop over empty files ends. */
    private int emptyFiles;

    FolderReader(FileSource source, Source.Offset from, LongSupplier nanos) throws IOException {
        this.source = source;
        this.watch = source.isWatching() ? new FolderWatch(nanos) : null;
        this.plan = FilePlan.in(from.cursor(), source.file());
        this.cursor = from.cursor();
        this.file = FilePlan.fileAt(from.position());
        this.firstRecord = from.position() & FilePlan.LAST_RECORD;
    }

    @Override
    public void commit(String split, long position) {
        committed = position;
    }

    /** One for each file of the batch that is not all acked. */
    @Override
    public List<Source.Lag> lag(Map<String, Long> acked) {
        if (source.isLooping()) {
            return List.of();
        }
        FilePlan taken = plan;
        long position = acked.getOrDefault(Source.ONLY_SPLIT, 0L);
        List<Source.Lag> lags = LongStream.range(Math.max(taken.base(), FilePlan.fileAt(position)), taken.end())
                .mapToObj(number -> lagOf(taken.batch().get((int) (number - taken.base())), number, position))
                .toList();
        return lags.isEmpty() ? List.of(bytes(source.name(), 0)) : lags;
    }

    private Source.Lag lagOf(FilePlan.Entry entry, long number, long acked) {
        long length = entry.fingerprint().length();
        FileShare share = current;
        long reading = file;
        if (number == reading && share != null) {
            long record = Math.max(0, acked - FilePlan.position(number, 0));
            return share.lag(Map.of(Source.ONLY_SPLIT, record)).stream()
                    .findFirst()
                    .orElse(bytes(entry.name(), length));
        }
        // Of a file that has been read, only the last records are in flight.
        return bytes(entry.name(), number < reading ? Math.min(length, FileSnapshot.BLOCK_BYTES) : length);
    }

    private static Source.Lag bytes(String name, long amount) {
        return new Source.Lag(Source.ONLY_SPLIT, name, amount, Source.Lag.Unit.BYTES);
    }

    @Override
    public Optional<Source.Item> next() throws IOException {
        if (committed < awaited) {
            return IDLE;
        }
        if (!losses.isEmpty()) {
            return Optional.of(losses.remove());
        }
        if (next != null) {
            return next.scan() ? adopt(plan.then(next.taken, next.present)) : IDLE;
        }
        if (current != null
                || file < plan.end()
                || (source.isLooping() && emptyFiles < plan.batch().size())) {
            return read();
        }
        if (watch != null) {
            return watch.isDue() ? look(watch) : IDLE;
        }
        if (cursor.isEmpty()) {
            List<String> names = files().names();
            if (names.isEmpty()) {
                throw new IOException(
                        "There is no file to read in " + source.file().location());
            }
            next = new NextPlan(names, Set.of());
            return IDLE;
        }
        return Optional.empty();
    }

    private FileSet files() throws IOException {
        if (files == null) {
            files = FileSet.of(source.file())
                    .orElseThrow(() -> new IOException(
                            "There is no folder " + source.file().location()));
        }
        return files;
    }

    private Optional<Source.Item> look(FolderWatch folder) {
        try {
            FolderWatch.Listing listing = folder.look(files(), plan);
            unlistable = false;
            listing.changed()
                    .forEach(name -> losses.add(new Source.Loss(name
                            + " has changed since it was read, and is not read again. Give new data a new file name")));
            if (!listing.ready().isEmpty()
                    || !plan.all().allMatch(entry -> listing.present().contains(entry.name()))) {
                next = new NextPlan(listing.ready(), listing.present());
            }
            return startOfFile(/* caughtUp= */ listing.ready().isEmpty());
        } catch (IOException e) {
            boolean reported = unlistable;
            unlistable = true;
            return reported ? IDLE : Optional.of(new Source.Outage(e));
        }
    }

    private Optional<Source.Item> adopt(FilePlan adopted) throws IOException {
        next = null;
        format = null;
        plan = adopted;
        cursor = adopted.cursor();
        file = adopted.base();
        firstRecord = 0;
        awaited = FilePlan.position(file, 0);
        return startOfFile(/* caughtUp= */ false);
    }

    /** Once this offset is saved, no earlier file is opened again. */
    private Optional<Source.Item> startOfFile(boolean caughtUp) {
        Source.Offset offset = new Source.Offset(FilePlan.position(file, 0), cursor);
        return Optional.of(new Source.Splits(List.of(new Source.Split(Source.ONLY_SPLIT, offset, caughtUp))));
    }

    private Optional<Source.Item> read() throws IOException {
        FilePlan.Entry entry =
                plan.batch().get((int) ((file - plan.base()) % plan.batch().size()));
        try {
            if (current == null) {
                current = open(entry);
                emptyFiles = firstRecord == 0 ? emptyFiles + 1 : 0;
            }
            Source.Item item = current.next().orElse(null);
            if (item instanceof Source.Good good) {
                return Optional.of(good.at(Source.ONLY_SPLIT, positionOf(good.position(), entry)));
            }
            if (item instanceof Source.Bad bad) {
                return Optional.of(bad.at(Source.ONLY_SPLIT, positionOf(bad.position(), entry)));
            }
            if (item != null) {
                return item instanceof Source.Splits ? startOfFile(/* caughtUp= */ false) : Optional.of(item);
            }
            leaveFile();
            return startOfFile(/* caughtUp= */ false);
        } catch (BadFileException | NoSuchFileException | AccessDeniedException e) {
            if (watch == null) {
                throw e instanceof NoSuchFileException ? Fingerprint.changed(files().file(entry.name())) : e;
            }
            // One bad delivery must not hold up all later ones. Its records keep their positions, read or not.
            long position = FilePlan.position(file, FilePlan.LAST_RECORD);
            leaveFile();
            return Optional.of(new Source.Bad(
                    new Origin(entry.name(), 0),
                    Source.ONLY_SPLIT,
                    position,
                    "the rest of the file is not read: " + reason(e),
                    ""));
        }
    }

    private static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "it is gone";
        }
        return failure instanceof AccessDeniedException
                ? "permission is denied"
                : String.valueOf(failure.getMessage()).replaceFirst(Fingerprint.CONSEQUENCE + ".*", "");
    }

    private long positionOf(long record, FilePlan.Entry entry) throws BadFileException {
        if (record >= FilePlan.LAST_RECORD) {
            throw new BadFileException(entry.name() + " has more than 4 billion records. Give it a source of its own");
        }
        emptyFiles = 0;
        return FilePlan.position(file, record);
    }

    private FileShare open(FilePlan.Entry entry) throws IOException {
        FileSet folder = files();
        // Which files share a batch of a watched folder is chance, so there each file settles its own conventions.
        if (format == null || watch != null) {
            format = source.formatOf((watch == null ? plan.batch() : List.of(entry))
                    .stream()
                            .map(each -> new FileContent(
                                    each.name(),
                                    folder.file(each.name()),
                                    each.fingerprint().length()))
                            .toList());
        }
        FileFormat shared = format;
        return new FileShare(
                entry.name(),
                folder.file(entry.name()),
                length -> shared,
                FileShare.Part.WHOLE,
                new Source.Offset(firstRecord, entry.fingerprint().cursor()));
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the spout's thread writes it.
    private void leaveFile() throws IOException {
        close();
        file++;
        firstRecord = 0;
    }

    @Override
    public void close() throws IOException {
        FileShare open = current;
        FileSnapshot scanning = next == null ? null : next.snapshot;
        try (open;
                scanning) {
            current = null;
        }
    }

    /** Takes the fingerprints of the next batch, a few blocks at a time. */
    private final class NextPlan {
        private final Deque<String> left;
        private final Set<String> present;
        private final List<FilePlan.Entry> taken = new ArrayList<>();
        private @Nullable FileSnapshot snapshot;

        NextPlan(List<String> names, Set<String> present) {
            this.left = new ArrayDeque<>(names);
            this.present = present;
        }

        /** Returns whether it has them all. */
        boolean scan() throws IOException {
            for (int i = 0; i < SCANS_PER_STEP && !left.isEmpty(); i++) {
                try {
                    if (snapshot == null) {
                        snapshot = new FileSnapshot(files().file(left.getFirst()), Optional.empty());
                    }
                    if (!snapshot.scan()) {
                        return false;
                    }
                    taken.add(new FilePlan.Entry(left.remove(), snapshot.fingerprint()));
                    snapshot = null;
                } catch (IOException e) {
                    if (watch == null) {
                        throw e;
                    }
                    leaveForLater(watch, e);
                }
            }
            return left.isEmpty();
        }

        /** The file stays out of the plan, so nothing of it is lost. */
        private void leaveForLater(FolderWatch folder, IOException cause) throws IOException {
            String name = left.remove();
            if (folder.postpone(name) && !(cause instanceof NoSuchFileException)) {
                losses.add(
                        new Source.Loss(name + " cannot be read, and is tried again until it can: " + reason(cause)));
            }
            FileSnapshot open = snapshot;
            try (open) {
                snapshot = null;
            }
        }
    }
}
