package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.isobar.components.jsonlines.Receipt.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * An output file with one writer. A hidden {@code .NAME.isobar} beside it holds the lock and a {@link Receipt}. The same
 * run appends. A new run replaces exactly what the receipt covers, or renames it where it cannot be made again. Any
 * other content is refused.
 */
public final class OwnedFile extends OutputStream {
    /** Another run has the file open. */
    public static final class BusyException extends IOException {
        private static final long serialVersionUID = 1;

        BusyException(Path file) {
            super("Another run is writing " + file + ". Stop it, or choose another file");
        }
    }

    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final String run;
    private final boolean repeatable;
    private final FileChannel receipts;
    private final FileChannel data;
    private final CRC32 checksum;

    private OwnedFile(String run, boolean repeatable, FileChannel receipts, FileChannel data, CRC32 checksum) {
        this.run = run;
        this.repeatable = repeatable;
        this.receipts = receipts;
        this.data = data;
        this.checksum = checksum;
    }

    /** Fails as a new run's sink would, without changing anything. */
    public static void checkReplaceable(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return;
        }
        Path file = path.toRealPath();
        Optional<Receipt> receipt = Optional.empty();
        if (Files.exists(receiptsOf(file))) {
            try (FileChannel receipts = FileChannel.open(receiptsOf(file), READ, WRITE)) {
                receipt = lockAndRead(receipts, file);
            }
        }
        refuseUnlessCovered(file, receipt);
    }

    /** Where the results are not {@code repeatable}, the next run keeps them under another name. */
    public static OutputStream open(Path path, String run, boolean repeatable) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            // A pipe or a device has no content to lose.
            return Files.newOutputStream(path, WRITE);
        }
        if (!Files.exists(path)) {
            Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
            Files.write(path, new byte[0], CREATE, APPEND);
        }
        Path file = path.toRealPath();
        FileChannel receipts = FileChannel.open(receiptsOf(file), CREATE, READ, WRITE);
        try {
            Optional<Receipt> receipt = lockAndRead(receipts, file);
            CRC32 checksum = new CRC32();
            if (receipt.isPresent() && receipt.get().run().equals(run)) {
                resume(file, receipt.get(), checksum);
            } else {
                refuseUnlessCovered(file, receipt);
                if (Files.size(file) > 0 && !receipt.orElseThrow().repeatable()) {
                    setAside(file);
                }
                Files.write(file, new byte[0]);
            }
            return new OwnedFile(run, repeatable, receipts, FileChannel.open(file, WRITE, APPEND), checksum);
        } catch (IOException e) {
            receipts.close();
            throw e;
        }
    }

    /** Renames out.csv after the time of its last write, such as to out.20240331-140500.csv. */
    private static void setAside(Path file) throws IOException {
        String stamp = STAMP.format(Files.getLastModifiedTime(file).toInstant());
        for (int n = 1; ; n++) {
            Path aside = file.resolveSibling(String.valueOf(file.getFileName())
                    .replaceFirst("(\\.[^.]+)?$", "." + stamp + (n == 1 ? "" : "-" + n) + "$1"));
            if (!Files.exists(aside)) {
                Files.move(file, aside);
                return;
            }
        }
    }

    private static void resume(Path file, Receipt receipt, CRC32 checksum) throws IOException {
        long size = Files.size(file);
        Content before = receipt.before();
        if (size > before.length()
                && size < receipt.after().length()
                && measure(file, before.length(), new CRC32()).equals(before)) {
            // Half a write, none of it acked: its tuples come again.
            truncate(file, before.length());
        }
        Content found = measure(file, Long.MAX_VALUE, checksum);
        if (found.length() > 0 && !receipt.covers(found)) {
            // Someone else has changed the file. From here on no receipt may match it.
            checksum.update(0);
        }
    }

    private static void refuseUnlessCovered(Path file, Optional<Receipt> receipt) throws IOException {
        if (Files.size(file) > 0
                && (receipt.isEmpty() || !receipt.get().covers(measure(file, Long.MAX_VALUE, new CRC32())))) {
            throw new IOException(
                    file
                            + " holds something that Isobar did not write, so it is left as it is. Move it, or choose another file");
        }
    }

    private static Optional<Receipt> lockAndRead(FileChannel receipts, Path file) throws IOException {
        try {
            if (receipts.tryLock() == null) {
                throw new BusyException(file);
            }
        } catch (OverlappingFileLockException e) {
            throw new BusyException(file);
        }
        return Receipt.parse(new String(Channels.newInputStream(receipts).readNBytes(4096), UTF_8));
    }

    private static Content measure(Path file, long limit, CRC32 checksum) throws IOException {
        long length = 0;
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(file)) {
            for (int n; (n = in.read(buffer, 0, (int) Math.min(buffer.length, limit - length))) > 0; length += n) {
                checksum.update(buffer, 0, n);
            }
        }
        return new Content(length, checksum.getValue());
    }

    private static void truncate(Path file, long length) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.truncate(length);
        }
    }

    private static Path receiptsOf(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".isobar");
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Content before = new Content(data.size(), checksum.getValue());
        checksum.update(bytes, offset, length);
        Receipt receipt =
                new Receipt(run, repeatable, before, new Content(before.length() + length, checksum.getValue()));
        receipts.write(UTF_8.encode(receipt.text()), 0);
        Channels.newOutputStream(data).write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
        try (receipts) {
            data.close();
        }
    }
}
