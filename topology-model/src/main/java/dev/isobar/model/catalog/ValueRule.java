package dev.isobar.model.catalog;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.BoundedText;
import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A check that a library declares for one property, beyond that of its kind. */
public sealed interface ValueRule {
    Property property();

    /** What is wrong, to follow the property's label. It is asked only if the property is set, and valid for its kind. */
    Optional<String> fault(Schema input, Values values);

    record Range(Property property, int min, int max) implements ValueRule {
        @Override
        public Optional<String> fault(Schema input, Values values) {
            double number = values.number(property).orElseThrow();
            return Optional.of("must be from " + min + " to " + max).filter(unused -> number < min || number > max);
        }
    }

    /** The kinds of input field that a property can pick. */
    record Accepts(Property property, List<Type.Kind> kinds) implements ValueRule {
        @Override
        public Optional<String> fault(Schema input, Values values) {
            String wanted = kinds.stream()
                    .map(kind -> kind.name().toLowerCase(Locale.ROOT))
                    .collect(joining(" or "));
            return new OutputRule.Listed(property)
                    .fields(input, values).stream()
                            .filter(field -> !kinds.contains(field.type().kind()))
                            .findFirst()
                            .map(field -> "needs a " + wanted + ", and " + field.name() + " is a " + field.type());
        }
    }

    /**
     * A regular expression for the whole text. Text with a secret in it passes, since only a worker knows its value.
     *
     * @param expected completes "must be"
     */
    record Matches(Property property, String regex, String expected) implements ValueRule {
        @Override
        public Optional<String> fault(Schema input, Values values) {
            String text = values.text(property);
            try {
                return !Secrets.namesIn(text).isEmpty() || Pattern.matches(regex, new BoundedText(text))
                        ? Optional.empty()
                        : Optional.of("must be " + expected);
            } catch (BoundedText.ExhaustedException | StackOverflowError e) {
                return Optional.of("cannot be checked: the library's pattern takes too long on this text");
            }
        }
    }
}
