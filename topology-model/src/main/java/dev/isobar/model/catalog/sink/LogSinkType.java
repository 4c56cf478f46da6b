package dev.isobar.model.catalog.sink;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

/** Writes tuples to the worker's log. */
public enum LogSinkType implements ComponentType {
    TYPE;

    public static final Property LEVEL =
            Property.choice("level", "Level", List.of("INFO", "WARN", "ERROR"), "The level of the log lines.");

    @Override
    public About about() {
        return new About(
                "log-sink",
                "Log sink",
                Role.SINK,
                "fth-terminal",
                "Writes to the worker's log",
                "Logs each tuple as one JSON object. After a crash, a tuple may be logged again.");
    }

    @Override
    public List<Property> properties() {
        return List.of(LEVEL);
    }

    @Override
    public List<String> streams(Values values) {
        return List.of();
    }

    @Override
    public Scaling scaling() {
        return Scaling.STATELESS;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return "new %s(%s)".formatted(code.builtIn("log.LogSink"), code.text(values, LEVEL));
    }
}
