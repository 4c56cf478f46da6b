package dev.isobar.engine.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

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
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * One partition as a file: a {@link ChangeLogHeader}, followed by changes to entries, each with a checksum. Bytes past the
 * header's length were never committed, and are overwritten. The file is compacted whenever it has doubled. The caller must
 * hold the partition's lock.
 */
record ChangeLog(Path file, boolean synced) {
    private static final long SMALLEST_COMPACTION = 1 << 20;
    private static final int CHANGE_BYTES = 1 + 2 * Integer.BYTES;
    private static final int REMOVED = -1;

    Optional<String> version() throws IOException {
        try (FileChannel log = open()) {
            return log == null ? Optional.empty() : Optional.of(header(log).version());
        }
    }

    Map<String, byte[]> load() throws IOException {
        try (FileChannel log = open()) {
            return log == null ? new HashMap<>() : read(log, header(log).length());
        }
    }

    boolean replace(Optional<String> expected, String next, Changes changes) throws IOException {
        Map<String, byte[]> entries;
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
                    header.followedBy(append(log, header.length(), changes), next)
                            .commit(log, synced);
                    return true;
                }
                entries = read(log, header.length());
            }
        }
        changes.removed().forEach(entries::remove);
        entries.putAll(changes.written());
        rewrite(entries, next);
        return true;
    }

    /** Returns whether there was a file. */
    boolean delete() throws IOException {
        Files.deleteIfExists(draft());
        return Files.deleteIfExists(file);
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

    private Map<String, byte[]> read(FileChannel log, long length) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        CRC32 crc = new CRC32();
        DataInputStream in = new DataInputStream(new CheckedInputStream(
                new BufferedInputStream(Channels.newInputStream(log.position(ChangeLogHeader.BYTES))), crc));
        long at = ChangeLogHeader.BYTES;
        try {
            while (at < length) {
                crc.reset();
                String id = new String(in.readNBytes(in.readUnsignedByte()), US_ASCII);
                int size = in.readInt();
                if (size < REMOVED || size > length - at) {
                    throw damaged(at);
                }
                byte[] value = new byte[Math.max(0, size)];
                in.readFully(value);
                if ((int) crc.getValue() != in.readInt()) {
                    throw damaged(at);
                }
                if (size == REMOVED) {
                    entries.remove(id);
                } else {
                    entries.put(id, value);
                }
                at += (long) CHANGE_BYTES + id.length() + value.length;
            }
        } catch (EOFException e) {
            throw damaged(at);
        }
        return entries;
    }

    /** Returns where the changes end. */
    private static long append(FileChannel log, long from, Changes changes) throws IOException {
        CRC32 crc = new CRC32();
        DataOutputStream out = new DataOutputStream(
                new CheckedOutputStream(new BufferedOutputStream(Channels.newOutputStream(log.position(from))), crc));
        for (Map.Entry<String, byte[]> entry : changes.written().entrySet()) {
            write(out, crc, entry.getKey(), entry.getValue());
        }
        for (String id : changes.removed()) {
            write(out, crc, id, null);
        }
        out.flush();
        return log.position();
    }

    private static void write(DataOutputStream out, CRC32 crc, String id, byte @Nullable [] value) throws IOException {
        crc.reset();
        out.writeByte(id.length());
        out.write(id.getBytes(US_ASCII));
        out.writeInt(value == null ? REMOVED : value.length);
        if (value != null) {
            out.write(value);
        }
        out.writeInt((int) crc.getValue());
    }

    private void rewrite(Map<String, byte[]> entries, String version) throws IOException {
        try (FileChannel log = PrivateFiles.openToWrite(draft())) {
            Channels.newOutputStream(log.truncate(0)).write(new byte[ChangeLogHeader.BYTES]);
            long length = append(log, ChangeLogHeader.BYTES, new Changes(entries, Set.of()));
            new ChangeLogHeader(0, length, Math.max(SMALLEST_COMPACTION, 2 * length), version).commit(log, synced);
        }
        Files.move(draft(), file, StandardCopyOption.ATOMIC_MOVE);
        if (synced) {
            syncFolder();
        }
    }

    private void syncFolder() {
        try (FileChannel folder =
                FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()), READ)) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Windows and some network file systems cannot sync a folder, and keep a move safe by themselves.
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
