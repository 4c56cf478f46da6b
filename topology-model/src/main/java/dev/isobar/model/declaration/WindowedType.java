package dev.isobar.model.declaration;

/** A base for the declaration of a step that emits when a window closes. Its code makes a {@code WindowedStep}. */
public interface WindowedType extends StatefulType {
    @Override
    default EngineHost host() {
        return EngineHost.WINDOWED_STEP;
    }
}
