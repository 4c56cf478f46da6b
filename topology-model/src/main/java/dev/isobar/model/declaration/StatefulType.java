package dev.isobar.model.declaration;

import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.time.Duration;
import java.util.function.BiConsumer;

/** A base for the declaration of a step whose state is checkpointed. Its code makes a {@code KeyedStep}. */
public interface StatefulType extends ComponentType {
    /** The most that a window, or the lateness of a tuple, can be. */
    Duration LONGEST = Duration.ofDays(36_500);

    /** Checks the properties that name the field with the event time, and say how late a tuple may be. */
    static void checkEventTime(
            Property time, Property lateness, Schema input, Values values, BiConsumer<Property, String> fault) {
        if (values.duration(lateness).orElseThrow().compareTo(LONGEST) > 0) {
            fault.accept(lateness, "The lateness can be at most " + LONGEST.toDays() + "d");
        }
        input.field(values.text(time))
                .filter(field -> field.type() != Type.TIMESTAMP)
                .ifPresent(field -> fault.accept(
                        time, "Event time needs a timestamp, and " + field.name() + " is a " + field.type()));
    }

    @Override
    default EngineHost host() {
        return EngineHost.KEYED_STEP;
    }
}
