package dev.isobar.model.catalog.shape;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.declaration.Variables;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class RouteType extends StatelessStepType {
    public static final Property STREAM =
            Property.required("stream", "Stream", Kind.FIELD_NAME, "The name of its port.");
    public static final Property WHEN =
            Property.required("when", "When", Kind.CONDITION, "Java over the input's fields, such as status >= 500.");
    public static final Property ROUTES = Property.required("routes", "Routes", Kind.TABLE, "They are tried in order.")
            .withColumns(STREAM, WHEN);
    public static final Property TO = Property.choice(
            "to", "Send to", List.of("first", "all"), "The first stream whose condition is true, or all of those.");

    public static final RouteType TYPE = new RouteType();

    private RouteType() {
        super(
                "route",
                "Route",
                "fth-git-branch",
                "Sends tuples to named streams",
                "Passes each tuple on down the stream whose condition it meets. One that meets none takes the default"
                        + " stream. A replayed tuple is routed again.",
                List.of(ROUTES, TO));
    }

    @Override
    public List<String> streams(Values values) {
        return Stream.concat(names(values).filter(RouteType::isFree), Stream.of(DEFAULT_STREAM, ERRORS_STREAM))
                .distinct()
                .toList();
    }

    private static Stream<String> names(Values values) {
        return values.rows(ROUTES).stream().map(route -> route.text(STREAM).strip());
    }

    /** Storm keeps the names that start with two underscores. */
    private static boolean isFree(String name) {
        return Field.isName(name) && !name.equals(ERRORS_STREAM) && !name.startsWith("__");
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        Set<String> seen = new HashSet<>();
        names(values)
                .filter(name -> !isFree(name) || !seen.add(name))
                .forEach(name -> fault.accept(ROUTES, "The name " + name + " is taken. Give the stream another"));
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        // The default stream also takes what meets no condition.
        List<String> constant = values.rows(ROUTES).stream()
                .filter(route -> route.text(STREAM).strip().equals(stream) && !stream.equals(DEFAULT_STREAM))
                .flatMap(route -> Variables.constantWhen(route.text(WHEN)).stream())
                .toList();
        return inputs.merged().map(column -> column.constantIn(constant));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        CallChain route = code.chain("route.Route", code.names(input.names()));
        for (Values row : values.rows(ROUTES)) {
            route.call(
                    "stream",
                    code.text(row, STREAM),
                    code.lambda(row.expressions(WHEN, input).get(0)));
        }
        return (values.text(TO).equals("all") ? route.call("toAllThatMatch") : route).toString();
    }
}
