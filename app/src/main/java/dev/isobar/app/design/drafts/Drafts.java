package dev.isobar.app.design.drafts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps unsaved work on disk until it is saved or discarded. Each draft's name starts with the id of its window, which
 * holds a lock on {@code ID.lock}. The operating system frees that lock however the window ends, and only then can
 * another window adopt the draft.
 */
public final class Drafts {
    private static final Logger LOG = LoggerFactory.getLogger(Drafts.class);
    private static final String SUFFIX = ".draft";

    private final Path folder;
    private final ExecutorService writer;
    private final String window = UUID.randomUUID().toString();
    private @Nullable FileChannel lock;

    /** A draft left by a window that has ended, and its new slot in this window. */
    public record Found(Slot slot, Draft draft) {}

    public Drafts(Path folder, ExecutorService writer) {
        this.folder = folder;
        this.writer = writer;
    }

    /** The file that holds one page's draft. */
    public final class Slot {
        private final Path path = folder.resolve(window + "." + UUID.randomUUID() + SUFFIX);
        private final AtomicReference<@Nullable Runnable> waiting = new AtomicReference<>();

        private Slot() {}

        /** Returns at once. The draft is made, and {@code failed} is called, on the writing thread. */
        public void keep(Supplier<Draft> draft, Consumer<String> failed) {
            replace(() -> {
                try {
                    holdLock();
                    PropertyFile.write(path, draft.get().toProperties());
                } catch (IOException e) {
                    failed.accept(e.toString());
                }
            });
        }

        public void drop() {
            replace(() -> {
                try {
                    Files.deleteIfExists(path);
                } catch (IOException e) {
                    LOG.warn("Cannot remove a draft", e);
                }
            });
        }

        /** Queues the work in place of any that is still waiting, since only the latest matters. */
        private void replace(Runnable work) {
            if (waiting.getAndSet(work) == null && !writer.isShutdown()) {
                writer.execute(() -> requireNonNull(waiting.getAndSet(null)).run());
            }
        }
    }

    public Slot newSlot() {
        return new Slot();
    }

    /**
     * Takes over the drafts of windows that have ended. Uses the disk. An unreadable draft is reported and left alone.
     */
    public List<Found> adopt(Consumer<String> unreadable) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Map<String, List<Path>> byWindow;
        try (Stream<Path> files = Files.list(folder)) {
            byWindow = files.filter(file -> file.toString().endsWith(SUFFIX))
                    .sorted()
                    .collect(groupingBy(
                            file -> String.valueOf(file.getFileName()).replaceFirst("\\..*", "")));
        }
        byWindow.remove(window);
        List<Found> found = new ArrayList<>();
        for (Map.Entry<String, List<Path>> owner : byWindow.entrySet()) {
            if (hasEnded(owner.getKey())) {
                owner.getValue().forEach(file -> take(file, unreadable).ifPresent(found::add));
                Files.deleteIfExists(lockOf(owner.getKey()));
            }
        }
        return found;
    }

    public synchronized void release() {
        try {
            if (lock != null) {
                lock.close();
                Files.deleteIfExists(lockOf(window));
            }
        } catch (IOException e) {
            LOG.warn("Cannot release the drafts", e);
        }
    }

    private Optional<Found> take(Path file, Consumer<String> unreadable) {
        try {
            Draft draft = Draft.of(file, PropertyFile.read(file));
            Slot slot = new Slot();
            holdLock();
            Files.move(file, slot.path, StandardCopyOption.ATOMIC_MOVE);
            return Optional.of(new Found(slot, draft));
        } catch (NoSuchFileException takenByAnotherWindow) {
            return Optional.empty();
        } catch (IOException | InvalidPathException e) {
            unreadable.accept(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private boolean hasEnded(String other) throws IOException {
        try (FileChannel channel = FileChannel.open(lockOf(other), StandardOpenOption.READ)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) != null;
        } catch (NoSuchFileException released) {
            return true;
        } catch (OverlappingFileLockException inThisProcess) {
            return false;
        }
    }

    /** Before the first draft is written, so that no other window sees one without its lock. */
    private synchronized void holdLock() throws IOException {
        if (lock == null) {
            Files.createDirectories(folder);
            lock = FileChannel.open(lockOf(window), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            lock.lock();
        }
    }

    private Path lockOf(String id) {
        return folder.resolve(id + ".lock");
    }
}
