package dev.isobar.model.own;

import dev.isobar.model.Grouping;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import java.util.List;
import java.util.stream.Stream;

/** A bolt's subscriptions to the component that Storm itself adds, which has no card. */
public final class SystemInputs {
    public static final String COMPONENT = "__system";

    public static final Property STREAM =
            Property.choice("stream", "Stream", List.of("__tick", "__metrics_tick", "__flush"), "One of Storm's own.");
    public static final Property GROUPING = Property.choice(
            "grouping",
            "Grouping",
            List.of("shuffle", "local-or-shuffle", "all", "global", "none"),
            "Storm sends ticks to every executor, whichever this is.");
    public static final Property TABLE = Property.optional(
                    "system", "System inputs", Kind.TABLE, "For a bolt that lives on ticks alone, with no wire to it.")
            .withColumns(STREAM, GROUPING);

    private SystemInputs() {}

    public static List<Wire> of(String card, Values values) {
        return values.rows(TABLE).stream()
                .flatMap(row -> Stream.of(Grouping.Kind.values())
                        .filter(kind -> kind.word().equals(row.text(GROUPING)))
                        .map(kind -> new Wire(COMPONENT, row.text(STREAM), card, Grouping.of(kind))))
                .toList();
    }
}
