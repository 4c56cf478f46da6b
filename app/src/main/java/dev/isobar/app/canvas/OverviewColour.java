package dev.isobar.app.canvas;

/** A colour of the {@link Overview}. The style sheet fills the class {@code ink-NAME} with it. */
enum OverviewColour {
    CARD,
    SHADE,
    EDGE,
    TEXT,
    ON_COLOUR,
    WIRE,
    FLOWING,
    SELECTED,
    HALO,
    WARNING,
    ERROR,
    SOURCE,
    STEP,
    SINK
}
