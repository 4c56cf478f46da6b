package dev.isobar.engine.state;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@link PackedTable} its buffers: from the heap up to a limit, and after that as mapped temporary files, which the
 * system pages out as it needs. The files end with the process, since a restart reads the checkpoint.
 */
public final class StateMemory {
    /** A smaller buffer is not worth a file. */
    private static final int SMALLEST_FILE = 64 << 10;

    private static final int ZEROS = 1 << 20;

    /** A buffer, and its file if it has one. */
    record Block(ByteBuffer bytes, @Nullable FileChannel file) {}

    private final LongUnaryOperator heapLimit;
    private final Map<FileChannel, Block> mapped = new HashMap<>();
    private long onHeap;
    private long onDisk;

    /** {@code heapLimit} is given how much of the heap the buffers have now. */
    public StateMemory(LongUnaryOperator heapLimit) {
        this.heapLimit = heapLimit;
    }

    public static StateMemory heapOnly() {
        return new StateMemory(held -> Long.MAX_VALUE);
    }

    long onHeap() {
        return onHeap;
    }

    public long onDisk() {
        return onDisk;
    }

    /** How much more the disk could take. */
    public long freeOnDisk() {
        return folder().toFile().getUsableSpace();
    }

    /** The buffer is full of zeros. */
    Block allocate(int size) throws IOException {
        // Once the state has outgrown the heap, its buffers grow too large for the collector to find room for in one
        // piece.
        if (size < SMALLEST_FILE || (onDisk == 0 && size <= heapLimit.applyAsLong(onHeap) - onHeap)) {
            onHeap += size;
            return new Block(ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN), null);
        }
        try {
            Block block = map(size);
            mapped.put(requireNonNull(block.file), block);
            onDisk += size;
            return block;
        } catch (IOException e) {
            throw new IOException(
                    "Its state is larger than the heap, and " + folder() + " cannot take more of it (" + e.getMessage()
                            + "), so its source is held back and nothing is lost. Make room there, or redeploy with more workers",
                    e);
        }
    }

    private static Block map(int size) throws IOException {
        FileChannel file =
                FileChannel.open(Files.createTempFile(folder(), "isobar-state", ""), READ, WRITE, DELETE_ON_CLOSE);
        try {
            // Written now, because a full disk would otherwise show only as a fault when a page is first touched.
            ByteBuffer zeros = ByteBuffer.allocate(Math.min(size, ZEROS));
            while (file.position() < size) {
                file.write(zeros.clear().limit((int) Math.min(zeros.capacity(), size - file.position())));
            }
            return new Block(file.map(FileChannel.MapMode.READ_WRITE, 0, size).order(ByteOrder.LITTLE_ENDIAN), file);
        } catch (IOException e) {
            try (file) {
                throw e;
            }
        }
    }

    /** For a state that is given up. */
    public void deleteFiles() {
        List.copyOf(mapped.values()).forEach(this::release);
    }

    /** The buffer must not be touched afterwards. */
    void release(Block block) {
        FileChannel file = block.file;
        if (file == null) {
            onHeap -= block.bytes.capacity();
            return;
        }
        onDisk -= block.bytes.capacity();
        mapped.remove(file);
        try (file) {
            // A mapping lasts until it is collected, and would keep the file's space until then.
            file.truncate(0);
        } catch (IOException stillMapped) {
            // Windows does not shorten a file that is mapped.
        }
    }

    /** Storm gives each worker a temporary folder of its own, under {@code storm.local.dir}. */
    private static Path folder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }
}
