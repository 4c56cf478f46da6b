package dev.isobar.model.declaration;

import java.util.Optional;

/** A step that emits when a window closes. Its code makes a {@code WindowedStep}. */
public interface WindowedType extends StatefulType {
    /** The stream of records that came after their window had closed. */
    String LATE_STREAM = "late";

    /** Empty where it goes by the time of arrival. */
    Optional<String> timeField(Values values);

    /** Whether it has only one window, which the end of the input closes. */
    boolean takesWholeInput(Values values);

    @Override
    default String remembers() {
        return "its open windows";
    }
}
