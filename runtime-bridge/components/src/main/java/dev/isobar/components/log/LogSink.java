package dev.isobar.components.log;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.util.List;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Logs each row as JSON, so that a value with line breaks cannot forge log lines. */
public record LogSink(String level) implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(LogSink.class);

    @Override
    public Writer open(Task task) {
        // Not by atLevel, which the SLF4J of Storm 2.7 and earlier lacks.
        BiConsumer<String, Object> log = switch (Level.valueOf(level)) {
            case ERROR -> LOG::error;
            case WARN -> LOG::warn;
            case INFO -> LOG::info;
            case DEBUG -> LOG::debug;
            case TRACE -> LOG::trace;
        };
        return rows -> {
            rows.forEach(row -> log.accept("{}", JsonRows.text(row)));
            return List.of();
        };
    }
}
