package dev.isobar.model.declaration;

import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a {@link ComponentType}'s declaration that is about what streams {@linkplain Meaning mean}. */
public interface MeaningRules {
    /** What a step's stream carries. It is not asked about {@code errors}, and must bear with faulty values. */
    default Meaning meaning(String stream, InputMeanings inputs, Values values) {
        return Meaning.UNKNOWN;
    }

    /** The properties that {@link #infer} can give a value. For these, to set the default is not to leave it unset. */
    default Set<Property> inferable() {
        return Set.of();
    }

    /** The values that its input calls for. Each is in effect unless the user has set that property. */
    default Map<Property, Value> infer(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return Map.of();
    }

    /** The values to write into the drawing when the user gives it its first input. */
    default Map<Property, Value> whenWired(InputMeanings inputs, Values values) {
        return Map.of();
    }

    /** Where its settings contradict what its input means. It is called only once those are otherwise sound. */
    default List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return List.of();
    }

    /** The values with which it would pass on a field of its input that it drops. None if it cannot. */
    default Map<Property, Value> keeping(String field, Values written) {
        return Map.of();
    }
}
