package dev.isobar.compiler.assist;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the card that makes a field. */
public final class FieldDefinition {
    private FieldDefinition() {}

    /**
     * For a field that an expression of this card reads: the formula, or else the card, that made it last. Where
     * several wires bring it, the first is followed.
     *
     * @param formulas how many of the card's own formulas come before the expression
     */
    public static Place of(CheckedTopology checked, CheckedComponent card, int formulas, String field) {
        CheckedComponent at = card;
        Set<String> passed = new HashSet<>();
        while (passed.add(at.id())) {
            Optional<Place> formula = formula(at, at.equals(card) ? formulas : Integer.MAX_VALUE, field);
            if (formula.isPresent()) {
                return formula.get();
            }
            Optional<Wire> wire = at.inputs().stream()
                    .filter(input -> checked.schema(input)
                            .flatMap(schema -> schema.field(field))
                            .isPresent())
                    .findFirst();
            if (wire.isEmpty()) {
                break;
            }
            at = checked.component(wire.get().from()).orElseThrow();
            if (!passesOn(at, wire.get().stream(), field)) {
                return formula(at, Integer.MAX_VALUE, field).orElse(new Place.AtComponent(at.id()));
            }
        }
        return new Place.AtComponent(at.id());
    }

    private static boolean passesOn(CheckedComponent card, String stream, String field) {
        Optional<Type> read = card.input().flatMap(input -> input.field(field)).map(Field::type);
        return !card.type().origin().isOwnCode()
                && !stream.equals(ComponentType.ERRORS_STREAM)
                && read.equals(card.output(stream)
                        .flatMap(output -> output.field(field))
                        .map(Field::type))
                // A card that would give the field without getting it makes a namesake.
                && card.input()
                        .map(input -> new Schema(input.fields().stream()
                                .filter(other -> !other.name().equals(field))
                                .toList()))
                        .filter(without -> card.type()
                                        .output(stream, without, card.values())
                                        .field(field)
                                        .map(Field::type)
                                        .equals(read)
                                && !names(card, field))
                        .isEmpty();
    }

    /** Whether it picks the field from its input, as a key or a selection does. */
    private static boolean names(CheckedComponent card, String field) {
        return card.type().properties().stream()
                .anyMatch(property -> property.kind() == Property.Kind.INPUT_FIELDS
                        ? card.values().names(property).contains(field)
                        : property.kind() == Property.Kind.INPUT_FIELD
                                && card.values().text(property).equals(field));
    }

    private static Optional<Place> formula(CheckedComponent card, int before, String field) {
        return card.type().properties().stream()
                .filter(property -> property.kind() == Property.Kind.FORMULAS)
                .flatMap(property -> {
                    List<Value.Formula> formulas = card.values().formulas(property);
                    return IntStream.range(0, Math.min(before, formulas.size()))
                            .filter(row -> formulas.get(row).field().name().equals(field))
                            .mapToObj(row -> card.at(property, row));
                })
                .reduce((earlier, later) -> later);
    }
}
