package dev.isobar.compiler.generate;

import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The Java of a class whose one method makes a connector's {@code Service}, exactly as the topology does. */
public final class ServiceSource {
    public static final String CLASS_NAME = "Connection";

    private ServiceSource() {}

    public static String of(CheckedTopology checked, ExternalService type, Values values) {
        return returning(checked, code -> type.client(values, code));
    }

    /** The method gives a list with the {@code Requirement} of each card instead. */
    public static String ofRequirements(CheckedTopology checked, List<CheckedComponent> cards) {
        return returning(
                checked,
                code -> cards.stream()
                        .map(card -> card.type()
                                .service()
                                .orElseThrow()
                                .requirement(card.input().orElse(Schema.EMPTY), card.values(), code))
                        .collect(Collectors.joining(", ", "java.util.List.of(", ")")));
    }

    /** The method gives the card's sink instead. */
    public static String ofSink(CheckedTopology checked, CheckedComponent card) {
        return returning(checked, code -> card.type().code(card.input().orElse(Schema.EMPTY), card.values(), code));
    }

    private static String returning(CheckedTopology checked, Function<Code, String> expression) {
        SourceUnit unit = new SourceUnit(checked, WorkerLocation.HERE, Optional.empty(), CLASS_NAME);
        String service = expression.apply(new CardCode(checked, unit, Map.of(), () -> {
            throw new IllegalStateException("A service's client cannot use the card's own class");
        }));
        return "%spublic final class %s { public static Object service() {%n%s}%s}"
                .formatted(
                        unit.importLines(),
                        CLASS_NAME,
                        SourceUnit.statements("return " + service + ";"),
                        unit.namesMethods());
    }
}
