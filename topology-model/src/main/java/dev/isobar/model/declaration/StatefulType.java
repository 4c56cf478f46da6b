package dev.isobar.model.declaration;

/** A base for the declaration of a step whose state is checkpointed. Its code makes a {@code KeyedStep}. */
public interface StatefulType extends ComponentType {
    @Override
    default EngineHost host() {
        return EngineHost.KEYED_STEP;
    }
}
