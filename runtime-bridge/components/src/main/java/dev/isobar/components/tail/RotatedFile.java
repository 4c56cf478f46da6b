package dev.isobar.components.tail;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file of a log, as its folder listed it.
 *
 * @param modified in microseconds
 * @param key a hash of its inode. Windows gives none, so there it is always 0
 * @param compression the ending that says so, such as {@code .gz}, or nothing
 */
record RotatedFile(Path path, long modified, int key, String compression) {
    static final String GZIP = ".gz";

    /** Empty unless there is a file that holds something. */
    static Optional<RotatedFile> at(Path path, String compression) throws IOException {
        try {
            BasicFileAttributes about = Files.readAttributes(path, BasicFileAttributes.class);
            long modified = about.lastModifiedTime().to(TimeUnit.MICROSECONDS);
            return about.isRegularFile() && about.size() > 0
                    ? Optional.of(new RotatedFile(path, modified, Objects.hashCode(about.fileKey()), compression))
                    : Optional.empty();
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    boolean isCompressed() {
        return !compression.isEmpty();
    }

    boolean isReadable() {
        return !isCompressed() || compression.equals(GZIP);
    }

    /** Some programs keep only the seconds of a file's time when they compress it. */
    boolean isNoOlderThan(long time) {
        return modified >= (isCompressed() ? time - time % 1_000_000 : time);
    }

    InputStream content() throws IOException {
        InputStream in = Files.newInputStream(path);
        try {
            return isCompressed() ? new GZIPInputStream(in, 1 << 16) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    boolean beginsLike(FileIdentity identity) throws IOException {
        if (!isReadable()) {
            return false;
        }
        try (InputStream in = content()) {
            return identity.begins(in.readNBytes(identity.headLength()));
        } catch (NoSuchFileException | ZipException | EOFException movedOrDamaged) {
            return false;
        }
    }
}
