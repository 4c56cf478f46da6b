package dev.isobar.components.service;

import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A sink whose results can be shown, also while it runs. */
public interface ReadableSink extends Sink {
    /** For a file that must be scanned or copied whole. */
    long MAX_FILE_BYTES = 2L << 30;

    /**
     * How much to read, and with what.
     *
     * @param limit the most rows to give
     * @param workersAreHere whether a path or {@code localhost} means the same to the workers as to the reader
     * @param scratch an empty folder, which the caller removes
     */
    record Request(Secrets secrets, int limit, boolean workersAreHere, Path scratch) {}

    /** Writes, creates and locks nothing where the sink writes. An exception's message says what to fix. */
    WrittenRows read(Request request) throws IOException;

    static void checkSize(Path file) throws IOException {
        if (Files.size(file) > MAX_FILE_BYTES) {
            throw new IOException(
                    file + " has more than " + (MAX_FILE_BYTES >> 30) + " GB. Open it with another program");
        }
    }
}
