package dev.isobar.app.canvas;

/** A colour of the {@link Overview}. The style sheet sets it as the fill of the class {@code swatch-NAME}. */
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
    BUSY,
    FAULT,
    WARNING,
    ERROR,
    SOURCE,
    STEP,
    SINK
}
