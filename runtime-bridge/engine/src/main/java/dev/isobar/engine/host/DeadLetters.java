package dev.isobar.engine.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.storm.task.TopologyContext;

/** A JSON Lines file of rejected records, beside the worker's log. It takes no more once it is full. */
public record DeadLetters(Path file, long maxBytes) {
    /** Storm's log viewer serves only a few endings, and this is one. */
    public static final String FILE_NAME = "dead-letters.log";

    public static final int MAX_MEGABYTES = 10;

    static DeadLetters ofThisWorker(TopologyContext context) {
        return new DeadLetters(Tasks.workerFolder(context).resolve(FILE_NAME), (long) MAX_MEGABYTES << 20);
    }

    /** Returns a sentence that says what became of the record. One append is one write, so tasks can share the file. */
    String keep(Row letter) {
        byte[] line = (JsonRows.text(letter) + "\n").getBytes(UTF_8);
        try {
            if (file.toFile().length() + line.length > maxBytes) {
                return "Not kept: " + file + " is full";
            }
            Files.write(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return "Kept in " + file;
        } catch (IOException e) {
            return "Not kept: " + e;
        }
    }
}
