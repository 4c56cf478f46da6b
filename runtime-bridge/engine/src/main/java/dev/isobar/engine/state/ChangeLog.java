package dev.isobar.engine.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.isobar.api.Store;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * One task's checkpoints as a file of changes, each with a checksum, so that one cut short by a crash is left out. It is
 * rewritten whenever it has doubled. It is not synced to the device: it outlives a process, not a power cut.
 */
final class ChangeLog implements Store.Entries {
    private static final long SMALLEST_REWRITE = 4 << 20;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int ENTRY_BYTES = Short.BYTES + Integer.BYTES;
    private static final int REMOVED = -1;
    private static final int ENTRIES_PER_FRAME = 1_000;

    private final Path file;
    private final FileChannel lock;
    private FileChannel log;
    private long length;
    private boolean endsWhole;
    private long rewriteAt = SMALLEST_REWRITE;

    private ChangeLog(Path file, FileChannel lock) throws IOException {
        this.file = file;
        this.lock = lock;
        this.log = FileChannel.open(file, CREATE, WRITE);
    }

    /** Waits until the worker that had the file before has ended. */
    static ChangeLog open(Path file) throws IOException {
        FileChannel lock = FileChannel.open(file.resolveSibling(file.getFileName() + ".lock"), CREATE, WRITE);
        try {
            lock.lock();
            return new ChangeLog(file, lock);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    @Override
    public Map<String, byte[]> load() throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        long size = Files.size(file);
        long whole = 0;
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            while (size - whole >= HEADER_BYTES) {
                int bytes = in.readInt();
                int checksum = in.readInt();
                if (bytes > size - whole - HEADER_BYTES) {
                    break;
                }
                byte[] frame = in.readNBytes(Math.max(0, bytes));
                if (bytes < 0 || checksum(frame, 0) != checksum) {
                    throw new IOException("The checkpoint " + file + " is damaged at byte " + whole);
                }
                replay(frame, entries);
                whole += HEADER_BYTES + bytes;
            }
        }
        length = whole;
        return entries;
    }

    private static void replay(byte[] frame, Map<String, byte[]> entries) {
        ByteBuffer in = ByteBuffer.wrap(frame);
        while (in.hasRemaining()) {
            String id = new String(take(in, in.getShort()), ISO_8859_1);
            int bytes = in.getInt();
            if (bytes == REMOVED) {
                entries.remove(id);
            } else {
                entries.put(id, take(in, bytes));
            }
        }
    }

    private static byte[] take(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }

    @Override
    public void save(Store.Changes changes) throws IOException {
        if (length >= rewriteAt) {
            rewrite();
        }
        if (!endsWhole) {
            // Whatever lies past the last whole change is half of one.
            log.truncate(length).position(length);
        }
        endsWhole = false;
        length += append(Channels.newOutputStream(log), changes.written().entrySet(), changes.removed());
        endsWhole = true;
    }

    private void rewrite() throws IOException {
        endsWhole = false;
        Path next = file.resolveSibling(file.getFileName() + ".next");
        List<Map.Entry<String, byte[]>> entries = List.copyOf(load().entrySet());
        try (OutputStream out = Files.newOutputStream(next)) {
            for (int from = 0; from < entries.size(); from += ENTRIES_PER_FRAME) {
                append(out, entries.subList(from, Math.min(entries.size(), from + ENTRIES_PER_FRAME)), Set.of());
            }
        }
        // Windows replaces no file that is open.
        log.close();
        try {
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            log = FileChannel.open(file, WRITE);
        }
        length = log.size();
        rewriteAt = Math.max(SMALLEST_REWRITE, 2 * length);
    }

    /** Returns the number of bytes written. */
    private static int append(OutputStream out, Collection<Map.Entry<String, byte[]>> written, Set<String> removed)
            throws IOException {
        int size = 0;
        for (Map.Entry<String, byte[]> entry : written) {
            size += ENTRY_BYTES + entry.getKey().length() + entry.getValue().length;
        }
        for (String id : removed) {
            size += ENTRY_BYTES + id.length();
        }
        ByteBuffer frame = ByteBuffer.allocate(HEADER_BYTES + size).position(HEADER_BYTES);
        for (Map.Entry<String, byte[]> entry : written) {
            put(frame, entry.getKey()).putInt(entry.getValue().length).put(entry.getValue());
        }
        for (String id : removed) {
            put(frame, id).putInt(REMOVED);
        }
        out.write(frame.putInt(0, size)
                .putInt(Integer.BYTES, checksum(frame.array(), HEADER_BYTES))
                .array());
        return HEADER_BYTES + size;
    }

    private static ByteBuffer put(ByteBuffer frame, String id) {
        return frame.putShort((short) id.length()).put(id.getBytes(ISO_8859_1));
    }

    private static int checksum(byte[] bytes, int from) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, bytes.length - from);
        return (int) crc.getValue();
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            log.close();
        }
    }
}
