package dev.isobar.model.catalog.sink;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

public final class LogSinkType extends DeclaredType {
    public static final Property LEVEL =
            Property.choice("level", "Level", List.of("INFO", "WARN", "ERROR"), "The level of the log lines.");

    public static final LogSinkType TYPE = new LogSinkType();

    private LogSinkType() {
        super(
                "log-sink",
                "Log sink",
                Role.SINK,
                "fth-terminal",
                "Writes to the worker's log",
                "Logs each tuple as one JSON object. After a crash, a tuple may be logged again.",
                List.of(LEVEL));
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
    public boolean writesToLog() {
        return true;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return "new %s(%s)".formatted(code.builtIn("log.LogSink"), code.text(values, LEVEL));
    }
}
