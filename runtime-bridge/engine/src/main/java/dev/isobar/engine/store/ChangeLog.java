package dev.isobar.engine.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.StateStore;
import dev.isobar.api.StateStore.Changes;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One partition as a file: a {@link ChangeLogHeader}, followed by changes to entries, each with a checksum. Bytes past the
 * header's length were never committed, and are overwritten. A large value is in a file of its own ({@link ValueFiles}), so
 * that it is never copied. The log is compacted whenever it has doubled. The caller must hold the
 * partition's lock.
 */
record ChangeLog(Path file, boolean synced) {
    private static final long SMALLEST_COMPACTION = 4 << 20;

    /** A compaction also deletes the files of replaced values. So many of their bytes count as one of the log's. */
    private static final int REFERRED_PER_LOGGED = 8;

    private static final int CHANGE_BYTES = 1 + 2 * Integer.BYTES;
    private static final int REMOVED = -1;

    /** In place of a value's size: a {@link ValueFiles.Reference} follows. */
    private static final int REFERRED = -2;

    /** What the log has for an entry: its value, or else the bytes of a reference to it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Logged(byte[] bytes, boolean isReference) {}

    Optional<String> version() throws IOException {
        try (FileChannel log = open()) {
            return log == null ? Optional.empty() : Optional.of(header(log).version());
        }
    }

    Map<String, byte[]> load() throws IOException {
        return read(id -> !id.startsWith(StateStore.BULK));
    }

    Map<String, byte[]> read(Predicate<String> ids) throws IOException {
        Map<String, byte[]> values = new HashMap<>();
        try (FileChannel log = open()) {
            if (log != null) {
                for (Map.Entry<String, Logged> entry :
                        read(log, header(log).length(), ids).entrySet()) {
                    Logged logged = entry.getValue();
                    values.put(
                            entry.getKey(),
                            logged.isReference
                                    ? valueFiles().read(ValueFiles.Reference.of(logged.bytes))
                                    : logged.bytes);
                }
            }
        }
        return values;
    }

    boolean replace(Optional<String> expected, String next, Changes changes) throws IOException {
        Map<String, Logged> entries;
        try (FileChannel log = open()) {
            if (log == null) {
                if (expected.isPresent()) {
                    return false;
                }
                entries = new HashMap<>();
            } else {
                ChangeLogHeader header = header(log);
                if (!expected.equals(Optional.of(header.version()))) {
                    return header.version().equals(next);
                }
                if (header.length() < header.compactAt()) {
                    Map<String, Logged> written = stored(changes);
                    header.followedBy(
                                    append(log, header.length(), written, changes.removed()),
                                    referredBytes(written) / REFERRED_PER_LOGGED,
                                    next)
                            .commit(log, synced);
                    return true;
                }
                entries = read(log, header.length(), id -> true);
            }
        }
        changes.removed().forEach(entries::remove);
        entries.putAll(stored(changes));
        rewrite(entries, next);
        valueFiles().keepOnly(references(entries).toList());
        return true;
    }

    /** Writes the large values to their files. */
    private Map<String, Logged> stored(Changes changes) throws IOException {
        Map<String, Logged> written = new HashMap<>();
        for (Map.Entry<String, byte[]> entry : changes.written().entrySet()) {
            byte[] value = entry.getValue();
            written.put(
                    entry.getKey(),
                    value.length < ValueFiles.SMALLEST
                            ? new Logged(value, false)
                            : new Logged(valueFiles().write(value).bytes(), true));
        }
        if (synced && referredBytes(written) > 0) {
            PrivateFiles.sync(valueFiles().folder());
        }
        return written;
    }

    private static Stream<ValueFiles.Reference> references(Map<String, Logged> entries) {
        return entries.values().stream()
                .filter(Logged::isReference)
                .map(logged -> ValueFiles.Reference.of(logged.bytes));
    }

    private static long referredBytes(Map<String, Logged> entries) {
        return references(entries).mapToLong(ValueFiles.Reference::length).sum();
    }

    private ValueFiles valueFiles() {
        return new ValueFiles(file.resolveSibling(file.getFileName() + ".values"), synced);
    }

    /** Returns whether there was a file. */
    boolean delete() throws IOException {
        Files.deleteIfExists(draft());
        boolean existed = Files.deleteIfExists(file);
        valueFiles().delete();
        return existed;
    }

    private @Nullable FileChannel open() throws IOException {
        try {
            return FileChannel.open(file, READ, WRITE);
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    private ChangeLogHeader header(FileChannel log) throws IOException {
        ChangeLogHeader header = ChangeLogHeader.read(log).orElseThrow(() -> damaged(0));
        if (log.size() < header.length()) {
            throw damaged(log.size());
        }
        return header;
    }

    private Map<String, Logged> read(FileChannel log, long length, Predicate<String> ids) throws IOException {
        Map<String, Logged> entries = new HashMap<>();
        CRC32 crc = new CRC32();
        DataInputStream in = new DataInputStream(new CheckedInputStream(
                new BufferedInputStream(Channels.newInputStream(log.position(ChangeLogHeader.BYTES))), crc));
        long at = ChangeLogHeader.BYTES;
        try {
            while (at < length) {
                crc.reset();
                String id = new String(in.readNBytes(in.readUnsignedByte()), US_ASCII);
                int size = in.readInt();
                if (size < REFERRED || size > length - at) {
                    throw damaged(at);
                }
                byte[] value = new byte[size == REFERRED ? ValueFiles.Reference.BYTES : Math.max(0, size)];
                in.readFully(value);
                if ((int) crc.getValue() != in.readInt()) {
                    throw damaged(at);
                }
                if (size == REMOVED) {
                    entries.remove(id);
                } else if (ids.test(id)) {
                    entries.put(id, new Logged(value, size == REFERRED));
                }
                at += (long) CHANGE_BYTES + id.length() + value.length;
            }
        } catch (EOFException e) {
            throw damaged(at);
        }
        return entries;
    }

    /** Returns where the changes end. */
    private static long append(FileChannel log, long from, Map<String, Logged> written, Set<String> removed)
            throws IOException {
        CRC32 crc = new CRC32();
        DataOutputStream out = new DataOutputStream(
                new CheckedOutputStream(new BufferedOutputStream(Channels.newOutputStream(log.position(from))), crc));
        for (Map.Entry<String, Logged> entry : written.entrySet()) {
            write(out, crc, entry.getKey(), entry.getValue());
        }
        for (String id : removed) {
            write(out, crc, id, null);
        }
        out.flush();
        return log.position();
    }

    private static void write(DataOutputStream out, CRC32 crc, String id, @Nullable Logged value) throws IOException {
        crc.reset();
        out.writeByte(id.length());
        out.write(id.getBytes(US_ASCII));
        out.writeInt(value == null ? REMOVED : value.isReference ? REFERRED : value.bytes.length);
        if (value != null) {
            out.write(value.bytes);
        }
        out.writeInt((int) crc.getValue());
    }

    private void rewrite(Map<String, Logged> entries, String version) throws IOException {
        try (FileChannel log = PrivateFiles.openToWrite(draft())) {
            Channels.newOutputStream(log.truncate(0)).write(new byte[ChangeLogHeader.BYTES]);
            long length = append(log, ChangeLogHeader.BYTES, entries, Set.of());
            new ChangeLogHeader(0, length, Math.max(SMALLEST_COMPACTION, 2 * length), version).commit(log, synced);
        }
        Files.move(draft(), file, StandardCopyOption.ATOMIC_MOVE);
        if (synced) {
            PrivateFiles.sync(requireNonNull(file.toAbsolutePath().getParent()));
        }
    }

    private Path draft() {
        return file.resolveSibling(file.getFileName() + ".next");
    }

    private IOException damaged(long at) {
        return new IOException("The checkpoint " + file + " is damaged at byte " + at
                + ". Restore its folder from a backup, or empty the folder and start clean");
    }
}
