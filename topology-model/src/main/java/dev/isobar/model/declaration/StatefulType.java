package dev.isobar.model.declaration;

import java.util.Optional;

/** A step whose state is checkpointed. Its code makes a {@code KeyedStep}, unless it is a {@link WindowedType}. */
public interface StatefulType extends ComponentType {
    /** What would be lost with its state, such as "its counts". */
    String remembers();

    /** Empty where it goes by the time of arrival. */
    default Optional<String> timeField(Values values) {
        return Optional.empty();
    }

    /** Whether its results are records of their own, which it sends until they are acked: those of windows and timers. */
    default boolean isHead(Values values) {
        return timeField(values).isPresent();
    }
}
