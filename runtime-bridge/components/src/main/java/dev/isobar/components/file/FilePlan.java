package dev.isobar.components.file;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The files of a folder that a run has taken, in the order in which it reads them. It is the source's cursor.
 *
 * @param done those of earlier plans that are still in the folder
 * @param base the number of the first file of {@code batch}. A record's position is its file's number and its own
 */
record FilePlan(List<Entry> done, List<Entry> batch, long base) {
    static final FilePlan NONE = new FilePlan(List.of(), List.of(), 0);

    private static final String PREFIX = "files ";
    private static final int RECORD_BITS = 32;

    /** The highest number that a record can have within its file. */
    static final long LAST_RECORD = (1L << RECORD_BITS) - 1;

    record Entry(String name, Fingerprint fingerprint) {}

    static long position(long file, long record) {
        return Math.multiplyExact(file, 1L << RECORD_BITS) + record;
    }

    static long fileAt(long position) {
        return position >>> RECORD_BITS;
    }

    /** The inverse of {@link #cursor}. */
    static FilePlan in(String cursor, InputFile input) throws IOException {
        if (cursor.isEmpty()) {
            return NONE;
        }
        if (!cursor.startsWith(PREFIX)) {
            throw Fingerprint.changed(input);
        }
        byte[] packed = Base64.getDecoder().decode(cursor.substring(PREFIX.length()));
        try (DataInputStream in = new DataInputStream(new GZIPInputStream(new ByteArrayInputStream(packed)))) {
            return new FilePlan(read(in), read(in), in.readLong());
        }
    }

    String cursor() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(packed)))) {
            write(out, done);
            write(out, batch);
            out.writeLong(base);
        }
        return PREFIX + Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    /** The number after that of the batch's last file. */
    long end() {
        return base + batch.size();
    }

    Stream<Entry> all() {
        return Stream.concat(done.stream(), batch.stream());
    }

    /** The next plan. It skips a number, so that its start is beyond every offset of this one. */
    FilePlan then(List<Entry> taken, Set<String> present) {
        return new FilePlan(
                all().filter(entry -> present.contains(entry.name())).toList(), List.copyOf(taken), end() + 1);
    }

    private static List<Entry> read(DataInputStream in) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            entries.add(new Entry(in.readUTF(), new Fingerprint(in.readLong(), in.readLong())));
        }
        return entries;
    }

    private static void write(DataOutputStream out, List<Entry> entries) throws IOException {
        out.writeInt(entries.size());
        for (Entry entry : entries) {
            out.writeUTF(entry.name());
            out.writeLong(entry.fingerprint().length());
            out.writeLong(entry.fingerprint().checksum());
        }
    }
}
