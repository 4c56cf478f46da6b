package dev.isobar.components.jsonlines;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.isobar.api.AtomicFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A hidden copy of what an output file held before a new run replaced it. A rollback goes on from the earlier run's source
 * positions, so it would never write those rows again.
 */
record ReplacedOutput(Path file) {
    /** The receipt is written last, so that a copy which was cut short has none. */
    void keep(Receipt receipt) throws IOException {
        Files.deleteIfExists(receiptFile());
        Files.copy(file, copy(), REPLACE_EXISTING, COPY_ATTRIBUTES);
        try (FileChannel channel = FileChannel.open(copy(), WRITE)) {
            channel.force(false);
        }
        AtomicFile.write(receiptFile(), receipt.text());
    }

    /** The copy's receipt, if there is a copy and this run wrote it. */
    Optional<Receipt> writtenBy(String run) throws IOException {
        return Files.exists(receiptFile()) && Files.exists(copy())
                ? Receipt.parse(Files.readString(receiptFile()), Files.size(copy()))
                        .filter(receipt -> receipt.run().equals(run))
                : Optional.empty();
    }

    void restore() throws IOException {
        Files.move(copy(), file, REPLACE_EXISTING);
        Files.delete(receiptFile());
    }

    private Path copy() {
        return file.resolveSibling("." + file.getFileName() + ".isobar-replaced");
    }

    private Path receiptFile() {
        return file.resolveSibling(copy().getFileName() + "-receipt");
    }
}
