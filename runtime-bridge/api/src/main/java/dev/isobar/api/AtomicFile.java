package dev.isobar.api;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/** Replaces a file in one step, so that a reader or a crash finds the old content or the new, never a part. */
public final class AtomicFile {
    private static final int MOST_ATTEMPTS = 50;

    private AtomicFile() {}

    /** Writes the new content to {@code draft}, a temporary path beside the file that does not exist yet. */
    public interface Content<E extends Exception> {
        void writeTo(Path draft) throws IOException, E;
    }

    /** Replaces the file without syncing it to the disk. If {@code content} fails, the file stays as it was. */
    public static <E extends Exception> void replace(Path file, Content<E> content) throws IOException, E {
        Path draft = file.toAbsolutePath().resolveSibling("." + file.getFileName() + "." + UUID.randomUUID());
        try {
            content.writeTo(draft);
            move(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Returns once the text is on the disk. An existing file keeps its permissions, and a symbolic link stays a link. */
    public static void write(Path path, String text) throws IOException {
        boolean exists = Files.exists(path);
        Path file = exists ? path.toRealPath() : path;
        replace(file, draft -> {
            if (exists) {
                Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            }
            sync(draft, text);
        });
    }

    /** Returns once the text is on the disk, in a file that only its owner can read. Creates the folder if needed. */
    public static void writePrivate(Path file, String text) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        replace(file, draft -> {
            if (draft.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            sync(draft, text);
        });
    }

    private static void sync(Path draft, String text) throws IOException {
        Files.writeString(
                draft, text, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
    }

    private static void move(Path draft, Path file) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (AccessDeniedException e) {
                // Windows cannot replace a file that is open, and a reader may have it open for a
                // moment.
                if (attempt == MOST_ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(10_000_000);
            }
        }
    }
}
