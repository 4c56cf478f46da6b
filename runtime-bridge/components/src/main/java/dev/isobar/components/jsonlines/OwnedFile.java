package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.Task;
import dev.isobar.components.jsonlines.Receipt.Content;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;

/**
 * An output file with a single writer. A hidden {@code .NAME.isobar} beside it holds the lock and a {@link Receipt}. The
 * same run appends. A new run replaces the content that the receipt covers, or renames the file if its results are not
 * repeatable. A file with any other content is refused. A rollback gets its run's {@link ReplacedOutput} back.
 *
 * <p>A write has three steps: a receipt that announces the bytes, the bytes, and a receipt that commits them. After a
 * crash, announced but uncommitted bytes are truncated. Bytes that were never announced came from another program, and are
 * kept.
 */
public final class OwnedFile implements Closeable {
    /** Another run has the file open. */
    public static final class BusyException extends IOException {

        BusyException(Path file) {
            super("Another run is writing " + file + ". Stop it, or choose another file");
        }
    }

    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

    private final Path file;
    private final FileChannel receipts;
    private final FileChannel data;

    /** False in the sandbox, whose checkpoints are not synced either. */
    private final boolean synced;

    private final CRC32 checksum = new CRC32();
    private Receipt receipt;

    private OwnedFile(Path file, FileChannel receipts, Receipt receipt, boolean synced) throws IOException {
        this.file = file;
        this.receipts = receipts;
        this.receipt = receipt;
        this.synced = synced;
        this.data = FileChannel.open(file, WRITE, APPEND);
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
                receipt = lockAndRead(receipts, file, Duration.ZERO);
            }
        }
        refuseUnlessCovered(file, receipt);
    }

    /**
     * Locks and opens the file. If the results are not {@code repeatable}, the next run keeps them under another name.
     *
     * @param lockTimeout how long to wait for a replaced writer, which holds the lock until it dies
     */
    static OwnedFile open(Path path, Task task, boolean repeatable, byte[] header, Duration lockTimeout)
            throws IOException {
        if (!Files.exists(path)) {
            Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
            Files.write(path, new byte[0], CREATE, APPEND);
        }
        Path file = path.toRealPath();
        FileChannel receipts = FileChannel.open(receiptsOf(file), CREATE, READ, WRITE);
        Closeable opened = receipts;
        try {
            Receipt receipt = takeOver(file, receipts, lockAndRead(receipts, file, lockTimeout), task, repeatable);
            OwnedFile owned = new OwnedFile(file, receipts, receipt, !task.trial());
            opened = owned;
            owned.rescan();
            if (owned.data.size() == 0) {
                owned.append(header);
            }
            return owned;
        } catch (IOException e) {
            opened.close();
            throw e;
        }
    }

    private static Receipt takeOver(
            Path file, FileChannel receipts, Optional<Receipt> found, Task task, boolean repeatable)
            throws IOException {
        if (found.isPresent() && hasUncommittedTail(file, found.get())) {
            try (FileChannel channel = FileChannel.open(file, WRITE)) {
                channel.truncate(found.get().content().length()).force(false);
            }
        }
        boolean own = found.isPresent() && found.get().run().equals(task.run());
        boolean empty = Files.size(file) == 0;
        ReplacedOutput replaced = new ReplacedOutput(file);
        Optional<Receipt> earlier = own && !empty ? Optional.empty() : replaced.writtenBy(task.run());
        if (own && earlier.isEmpty()) {
            return found.orElseThrow().repeatableOnlyIf(repeatable);
        }
        refuseUnlessCovered(file, found);
        if (!empty && (earlier.isPresent() || !found.orElseThrow().repeatable())) {
            setAside(file);
        } else if (!empty && !task.trial()) {
            replaced.keep(found.orElseThrow());
        }
        Files.write(file, new byte[0]);
        if (earlier.isEmpty()) {
            return Receipt.start(task.run(), repeatable);
        }
        // The receipt comes first: after a crash, the rows under another run's receipt would be refused.
        overwrite(receipts, earlier.get());
        receipts.force(false);
        replaced.restore();
        return earlier.get().repeatableOnlyIf(repeatable);
    }

    /** Renames out.csv after the time of its last write, such as to out.20240331-140500.csv. */
    private static void setAside(Path file) throws IOException {
        String stamp = TIMESTAMP.format(Files.getLastModifiedTime(file).toInstant());
        for (int n = 1; ; n++) {
            Path aside = file.resolveSibling(String.valueOf(file.getFileName())
                    .replaceFirst("(\\.[^.]+)?$", "." + stamp + (n == 1 ? "" : "-" + n) + "$1"));
            if (!Files.exists(aside)) {
                Files.move(file, aside);
                return;
            }
        }
    }

    private static boolean hasUncommittedTail(Path file, Receipt receipt) throws IOException {
        long tail = Files.size(file) - receipt.content().length();
        return tail > 0 && tail <= receipt.pending() && startsWith(file, receipt.content());
    }

    private static boolean startsWith(Path file, Content content) throws IOException {
        return measure(file, content.length(), new CRC32()).equals(content);
    }

    private static void refuseUnlessCovered(Path file, Optional<Receipt> receipt) throws IOException {
        if (Files.size(file) > 0 && (receipt.isEmpty() || !covers(receipt.get(), file))) {
            throw new IOException(
                    file
                            + " holds something that Isobar did not write, so it is left as it is. Move it, or choose another file");
        }
    }

    private static boolean covers(Receipt receipt, Path file) throws IOException {
        return !receipt.edited()
                && Files.size(file) <= receipt.content().length() + receipt.pending()
                && startsWith(file, receipt.content());
    }

    private static Optional<Receipt> lockAndRead(FileChannel receipts, Path file, Duration lockTimeout)
            throws IOException {
        long start = System.nanoTime();
        while (!tryLock(receipts)) {
            if (System.nanoTime() - start >= lockTimeout.toNanos()) {
                throw new BusyException(file);
            } else if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("Interrupted while waiting for the lock of " + file);
            }
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
        byte[] text = Channels.newInputStream(receipts).readNBytes(Receipt.MAX_BYTES);
        return Receipt.parse(new String(text, UTF_8), Files.size(file));
    }

    private static boolean tryLock(FileChannel receipts) throws IOException {
        try {
            return receipts.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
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

    private static Path receiptsOf(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".isobar");
    }

    /** Measures the file's current content, and marks the receipt as edited if that is not what this run wrote. */
    private void rescan() throws IOException {
        checksum.reset();
        Content found = measure(file, Long.MAX_VALUE, checksum);
        store(receipt.withContent(found, found.length() > 0 && (receipt.edited() || !found.equals(receipt.content()))));
    }

    long lastBatch(String name) {
        return receipt.lastBatch(name);
    }

    void append(byte[] bytes) throws IOException {
        write(bytes, UnaryOperator.identity());
    }

    void commit(byte[] bytes, String name, long batch) throws IOException {
        write(bytes, written -> written.withBatch(name, batch));
    }

    private void write(byte[] bytes, UnaryOperator<Receipt> numbering) throws IOException {
        if (receipt.pending() > 0) {
            throw new IOException("An earlier write to " + file + " failed, and it has not been opened again");
        }
        if (data.size() != receipt.content().length()) {
            rescan();
        }
        store(receipt.withPending(bytes.length));
        Channels.newOutputStream(data).write(bytes);
        sync(data);
        checksum.update(bytes);
        Content content = new Content(receipt.content().length() + bytes.length, checksum.getValue());
        store(numbering.apply(receipt.withContent(content, receipt.edited())));
    }

    private void store(Receipt next) throws IOException {
        overwrite(receipts, next);
        sync(receipts);
        receipt = next;
    }

    private static void overwrite(FileChannel receipts, Receipt next) throws IOException {
        Channels.newOutputStream(receipts.position(0)).write(next.text().getBytes(UTF_8));
    }

    private void sync(FileChannel channel) throws IOException {
        if (synced) {
            channel.force(false);
        }
    }

    @Override
    public void close() throws IOException {
        try (receipts) {
            data.close();
        }
    }
}
