package dev.isobar.model.declaration;

/**
 * A CSV or JSON Lines file that a source reads, described so that the checks can read its first records as a run would.
 *
 * @param path the property that names the file
 * @param fields the property that lists the fields to read
 */
public record RecordFile(Property path, Property fields, Dialect dialect) {
    /** A character set's name, and the names of constants of the components' {@code DecimalMark} and {@code DateOrder}. */
    public record Dialect(String encoding, String decimalMark, String dateOrder) {
        public static final Dialect DEFAULT = new Dialect("UTF-8", "AUTO", "AUTO");
    }
}
