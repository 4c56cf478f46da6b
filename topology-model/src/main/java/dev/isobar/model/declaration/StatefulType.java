package dev.isobar.model.declaration;

/** A step whose state is checkpointed. Its code makes a {@code KeyedStep}, unless it is a {@link WindowedType}. */
public interface StatefulType extends ComponentType {
    /** What would be lost with its state, such as "its counts". */
    String remembers();
}
