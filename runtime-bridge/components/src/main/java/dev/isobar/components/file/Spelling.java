package dev.isobar.components.file;

/**
 * What is known of how a file spells numbers and dates.
 *
 * @param guess whether to take either reading of an ambiguous value, where only its type matters
 */
record Spelling(DecimalMark decimalMark, char separator, DateOrder dateOrder, boolean guess) {
    Spelling(DecimalMark decimalMark, char separator, DateOrder dateOrder) {
        this(decimalMark, separator, dateOrder, false);
    }

    Spelling guessing() {
        return new Spelling(decimalMark, separator, dateOrder, true);
    }
}
