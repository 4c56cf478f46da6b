package dev.isobar.model.declaration;

/** What the help of every stateful type says about replays. */
public final class Replays {
    public static final String COUNTED_ONCE =
            "A replayed tuple is recognised and taken only once. It is taken twice only if it has come through your own"
                    + " code, or if an endless source such as Kafka reads it again after its worker restarts.";

    public static final String WINDOWED = COUNTED_ONCE
            + " Results are sent until they are acked, so after a crash a sink may get the same result twice.";

    private Replays() {}
}
