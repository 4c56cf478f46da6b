package dev.isobar.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.StateStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * The partitions in one folder. Each call locks, opens and closes its files, and caches nothing. So an idle process blocks
 * no other, and on a network file system each call sees the previous call's writes.
 */
record StateFolder(Path folder, boolean synced) implements StateStore.Connection {
    /** Partitions share a fixed set of lock files, because a lock file cannot safely be deleted with its partition. */
    private static final int LOCKS = 256;

    private static final int READABLE_CHARACTERS = 80;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(1);

    private interface Call<T> {
        T on(ChangeLog log) throws IOException;
    }

    static IOException missing(Path folder) {
        return new IOException("The state folder " + folder
                + " does not exist on this worker's machine. Create or mount it, as one folder that all workers see");
    }

    @Override
    public Optional<String> version(String partition) throws IOException {
        return locked(partition, ChangeLog::version);
    }

    @Override
    public Map<String, byte[]> load(String partition) throws IOException {
        return locked(partition, ChangeLog::load);
    }

    @Override
    public Map<String, byte[]> read(String partition, List<String> ids) throws IOException {
        return locked(partition, log -> log.read(ids::contains));
    }

    @Override
    public boolean replace(String partition, Optional<String> expected, String next, StateStore.Changes changes)
            throws IOException {
        return locked(partition, log -> log.replace(expected, next, changes));
    }

    @Override
    public void delete(String partition) throws IOException {
        locked(partition, ChangeLog::delete);
    }

    private <T> T locked(String partition, Call<T> call) throws IOException {
        int number = Math.floorMod(partition.hashCode(), LOCKS);
        // A file lock belongs to the whole process, and closing any channel to the file releases it, so threads must
        // take turns. The monitor is an interned string, so that other class loaders' copies of this class share it.
        synchronized (("dev.isobar.engine.store.lock." + number).intern()) {
            try (FileChannel lock = openLock(number)) {
                acquire(lock);
                return call.on(new ChangeLog(folder.resolve(fileName(partition)), synced));
            } catch (AccessDeniedException e) {
                throw new IOException(
                        "The user " + System.getProperty("user.name") + " may not use " + e.getFile()
                                + ". Run all workers as one user, who can write in the state folder " + folder,
                        e);
            }
        }
    }

    private FileChannel openLock(int number) throws IOException {
        Path locks = folder.resolve("locks");
        Path file = locks.resolve(String.valueOf(number));
        try {
            return PrivateFiles.openToWrite(file);
        } catch (NoSuchFileException first) {
            if (!Files.isDirectory(folder)) {
                throw missing(folder);
            }
            PrivateFiles.createFolders(locks);
            return PrivateFiles.openToWrite(file);
        }
    }

    /** Polls, because a blocking lock has no timeout, and Linux can mistake waiting threads in two processes for a deadlock. */
    private void acquire(FileChannel lock) throws IOException {
        long start = System.nanoTime();
        while (lock.tryLock() == null) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("Interrupted while waiting for a lock in " + folder);
            }
            if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
                throw new IOException("Another process has held a lock in the state folder " + folder + " for "
                        + LONGEST_WAIT.toSeconds() + " seconds. If a worker is frozen, end it");
            }
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
    }

    /**
     * The hash tells apart names that differ only in case or in the truncated part. Dots are replaced because Windows
     * reserves names such as "con.x".
     */
    private static String fileName(String partition) {
        String readable = partition.substring(0, Math.min(partition.length(), READABLE_CHARACTERS));
        return readable.toLowerCase(Locale.ROOT)
                        .replace('.', '_')
                        .replace('/', '_')
                        .replace('\\', '_') + "-" + UUID.nameUUIDFromBytes(partition.getBytes(UTF_8)) + ".state";
    }

    @Override
    public void close() {}
}
