package dev.isobar.model.catalog;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

/** Gives some of the fields of a stream of a {@link LibraryType}. It must tolerate invalid values. */
public sealed interface OutputRule {
    List<Field> fields(Schema input, Values values);

    /** All the fields of the input. */
    record Input() implements OutputRule {
        @Override
        public List<Field> fields(Schema input, Values values) {
            return input.fields();
        }
    }

    /** The fields that the card's format reads. */
    record Decoded() implements OutputRule {
        @Override
        public List<Field> fields(Schema input, Values values) {
            return LibraryFormat.output(values).fields();
        }
    }

    record Fixed(Field field) implements OutputRule {
        @Override
        public List<Field> fields(Schema input, Values values) {
            return List.of(field);
        }
    }

    /** The fields that a property lists, or picks from the input. */
    record Listed(Property property) implements OutputRule {
        @Override
        public List<Field> fields(Schema input, Values values) {
            return switch (property.kind()) {
                case FIELDS -> values.schema(property).fields();
                case INPUT_FIELDS -> input.select(values.names(property)).fields();
                default -> input.field(values.text(property)).stream().toList();
            };
        }
    }

    /** A field like {@code template}, with the name that a property gives. There is none while that is empty. */
    record Named(Property name, Field template) implements OutputRule {
        @Override
        public List<Field> fields(Schema input, Values values) {
            return values.isSet(name)
                    ? List.of(new Field(values.text(name), template.type(), template.optional()))
                    : List.of();
        }
    }

    /** As {@link Named}, with the type of the input field that {@code like} picks. */
    record NamedLike(Property name, Property like) implements OutputRule {
        @Override
        public List<Field> fields(Schema input, Values values) {
            return input.field(values.text(like))
                    .map(template -> new Named(name, template).fields(input, values))
                    .orElse(List.of());
        }
    }
}
