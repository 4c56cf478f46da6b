package dev.isobar.app.kit;

/** Spellings of types for places that have little room. */
public final class TypeLabels {
    private static final int LONGEST = 16;

    private TypeLabels() {}

    /** A long list or record is given by its kind alone, such as {@code record?}. Any other label stays as it is. */
    public static String brief(String label) {
        return label.length() <= LONGEST ? label : label.replaceFirst("^(list|record)<.*>", "$1");
    }
}
