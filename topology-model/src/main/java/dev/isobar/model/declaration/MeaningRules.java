package dev.isobar.model.declaration;

import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a {@link ComponentType}'s declaration that is about what streams {@linkplain Meaning mean}. */
public interface MeaningRules {
    /**
     * What the tuples of a step's stream mean. It is never called for {@code errors}, and must tolerate invalid values.
     */
    default Meaning meaning(String stream, InputMeanings inputs, Values values) {
        return Meaning.UNKNOWN;
    }

    /**
     * The properties that {@link #infer} can give a value. Setting one of these to its default turns the inference off.
     */
    default Set<Property> inferable() {
        return Set.of();
    }

    /** Values inferred from the card's input. Each applies unless the user has set that property. */
    default Map<Property, Value> infer(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return Map.of();
    }

    /** The values to write into the drawing when the user gives it its first input. */
    default Map<Property, Value> whenWired(InputMeanings inputs, Values values) {
        return Map.of();
    }

    /**
     * Warnings about settings that contradict what the input means. It is called only if the properties have no errors.
     */
    default List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return List.of();
    }

    /** The property changes that would make the card pass on an input field that it drops. Empty if there are none. */
    default Map<Property, Value> keeping(String field, Values written) {
        return Map.of();
    }
}
