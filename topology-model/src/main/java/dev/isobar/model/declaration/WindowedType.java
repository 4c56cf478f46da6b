package dev.isobar.model.declaration;

/** A step that emits when a window closes. Its code makes a {@code WindowedStep}. */
public interface WindowedType extends StatefulType {
    /** The stream of records that came after their window had closed. */
    String LATE_STREAM = "late";

    @Override
    default boolean isHead(Values values) {
        return true;
    }

    /** Whether it has only one window, which the end of the input closes. */
    boolean takesWholeInput(Values values);

    @Override
    default String remembers() {
        return "its open windows";
    }
}
