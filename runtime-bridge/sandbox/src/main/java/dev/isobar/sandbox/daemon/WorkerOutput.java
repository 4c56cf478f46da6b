package dev.isobar.sandbox.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Appends to worker.log what a worker's own logging cannot catch, such as a JVM that fails to start. Storm's log
 * writer does the same, under the same logger name.
 */
record WorkerOutput(Path file) {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerOutput.class);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS");
    private static final int MAX_LINE_BYTES = 16 * 1024;

    /** Twice the size at which the worker rolls the file, since Log4j counts only the bytes that it wrote itself. */
    private static final long MAX_FILE_BYTES = 40L * 1024 * 1024;

    void copy(InputStream output) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (output) {
            for (int next = output.read(); next >= 0; next = output.read()) {
                if (next != '\n') {
                    line.write(next);
                }
                if (next == '\n' || line.size() == MAX_LINE_BYTES) {
                    log(line.toString(UTF_8).stripTrailing());
                    line.reset();
                }
            }
        } catch (IOException e) {
            LOG.warn("Lost the output of the worker that logs to {}", file, e);
        }
        if (line.size() > 0) {
            log(line.toString(UTF_8));
        }
    }

    /** Opens the file for each line, since the worker renames it as it rolls. */
    void log(String message) {
        String line = TIME.format(LocalDateTime.now(ZoneId.systemDefault())) + " STDERR launcher [INFO] " + message
                + System.lineSeparator();
        try {
            if (file.toFile().length() < MAX_FILE_BYTES) {
                Files.writeString(file, line, CREATE, APPEND);
            }
        } catch (IOException e) {
            LOG.warn("Cannot write to {}: {}", file, message, e);
        }
    }
}
