package dev.isobar.model.catalog;

/** Text that can be read only so often, which ends a regular expression that would backtrack for ever. */
final class MeteredText implements CharSequence {
    private static final int MAX_READS = 1_000_000;

    static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final String text;
    private int reads;

    MeteredText(String text) {
        this.text = text;
    }

    @Override
    public char charAt(int index) {
        if (++reads > MAX_READS) {
            throw new Exhausted();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
