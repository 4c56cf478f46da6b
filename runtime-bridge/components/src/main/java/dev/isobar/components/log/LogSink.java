package dev.isobar.components.log;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs each row as JSON, so that a value with line breaks cannot forge log lines. */
public record LogSink(String level) implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(LogSink.class);

    @Override
    public Writer open(Task task) {
        Level at = Level.valueOf(level);
        return rows -> {
            rows.forEach(row -> LOG.atLevel(at).log("{}", JsonRows.text(row)));
            return List.of();
        };
    }
}
