package dev.isobar.model.group;

import dev.isobar.model.Component;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

/** The cards at which wires enter and leave a saved group. They are in its file only, and never run. */
public final class GroupEdge extends DeclaredType {
    public static final String DOES_NOT_RUN =
            "A saved group does not run by itself. Use it in a topology, and run that";

    public static final Property FIELDS = Property.optional(
            "fields",
            "Fields",
            Property.Kind.FIELDS,
            "What to expect while you edit the group. Each use is checked against the fields that really reach it.");
    public static final Property STREAM = Property.required(
                    "stream", "Stream", Property.Kind.TEXT, "The name of the port that each use gets.")
            .orElse(DEFAULT_STREAM);

    public static final GroupEdge INPUT = new GroupEdge(
            "group-input",
            "Group input",
            Role.SOURCE,
            "fth-log-in",
            "What is wired to a use",
            "Each wire into a use of this group reaches the cards that are wired to this one, with their groupings.",
            FIELDS);
    public static final GroupEdge OUTPUT = new GroupEdge(
            "group-output",
            "Group output",
            Role.SINK,
            "fth-log-out",
            "A port of each use",
            "What is wired to this card leaves each use of this group by the port of this name.",
            STREAM);
    public static final List<ComponentType> TYPES = List.of(INPUT, OUTPUT);

    private GroupEdge(String id, String name, Role role, String icon, String summary, String help, Property property) {
        super(id, name, role, icon, summary, help, List.of(property));
    }

    public static boolean isOne(Component card) {
        return card.type() instanceof GroupEdge;
    }

    @Override
    public List<String> streams(Values values) {
        return about().role() == Role.SOURCE ? List.of(DEFAULT_STREAM) : List.of();
    }

    @Override
    public Schema output(Schema input, Values values) {
        return about().role() == Role.SOURCE ? ((Value.Fields) values.get(FIELDS)).schema() : input;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        throw new IllegalStateException(DOES_NOT_RUN);
    }
}
