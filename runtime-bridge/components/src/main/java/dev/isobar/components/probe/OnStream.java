package dev.isobar.components.probe;

/** A spout's message id that knows its stream. Storm does not tell a hook on which stream an acked tuple went. */
public interface OnStream {
    String stream();
}
