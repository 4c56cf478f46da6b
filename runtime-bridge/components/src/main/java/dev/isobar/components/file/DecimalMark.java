package dev.isobar.components.file;

/** What stands between the whole and the fraction in a file's numbers. */
public enum DecimalMark {
    AUTO,
    POINT,
    COMMA
}
