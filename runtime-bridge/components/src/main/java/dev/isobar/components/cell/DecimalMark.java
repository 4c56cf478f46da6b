package dev.isobar.components.cell;

/** What stands between the whole and the fraction in a file's numbers. */
public enum DecimalMark {
    AUTO,
    POINT,
    COMMA
}
