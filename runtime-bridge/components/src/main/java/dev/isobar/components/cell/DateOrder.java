package dev.isobar.components.cell;

/** How a file writes a date whose year comes last. */
public enum DateOrder {
    AUTO,
    DAY_FIRST,
    MONTH_FIRST
}
