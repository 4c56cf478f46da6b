package dev.isobar.compiler.generate;

import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.Values;
import java.util.Map;

/** The Java of a class whose one method makes a connector's {@code Service}, exactly as the topology does. */
public final class ServiceSource {
    public static final String CLASS_NAME = "Connection";

    private ServiceSource() {}

    public static String of(CheckedTopology checked, Connector type, Values values) {
        SourceUnit unit = new SourceUnit(checked, WorkerLocation.HERE, Map.of());
        String service = type.service(values, unit);
        return "%spublic final class %s { public static Object service() { return %s; } }"
                .formatted(unit.importLines(), CLASS_NAME, service);
    }
}
