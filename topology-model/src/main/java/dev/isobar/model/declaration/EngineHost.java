package dev.isobar.model.declaration;

/** Which of the engine's spouts or bolts runs a component. It also decides which interface the component's code implements. */
public enum EngineHost {
    SOURCE("api.Source"),
    STEP("api.Step"),
    /** A step that waits for a service. Its calls are queued, so that they do not block the bolt. */
    LOOKUP("api.Lookup"),
    KEYED_STEP("api.KeyedStep"),
    WINDOWED_STEP("api.window.WindowedStep"),
    SINK("api.Sink"),
    /** A raw Storm spout or bolt, which does its own anchoring and acking. */
    NONE("");

    private final String api;

    EngineHost(String api) {
        this.api = api;
    }

    /** The interface that this host takes, named as for {@link Code#builtIn}. Empty for {@link #NONE}. */
    public String api() {
        return api;
    }

    /** Whether the host keeps keyed state, and checkpoints it. */
    public boolean isStateful() {
        return this == KEYED_STEP || this == WINDOWED_STEP;
    }
}
