package dev.isobar.api;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A text for one use by a regular expression, which throws once it has been read too often. That stops a
 * pattern that backtracks without end, and counts the same on every machine, as a time limit would not.
 */
public final class BoundedText implements CharSequence {
    public static final String BACKTRACKS = "the regular expression backtracks too much on this text";

    private static final long READS = 10_000_000;
    private static final long READS_PER_CHARACTER = 100;

    /** The pattern has read the text too often. */
    public static final class ExhaustedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private ExhaustedException() {
            super(BACKTRACKS, null, false, false);
        }
    }

    private final String text;
    private long readsLeft;

    public BoundedText(CharSequence text) {
        this.text = text.toString();
        this.readsLeft = READS + READS_PER_CHARACTER * text.length();
    }

    /** As {@link Pattern#asPredicate}. */
    public static Predicate<String> asPredicate(Pattern pattern) {
        return text -> pattern.matcher(new BoundedText(text)).find();
    }

    /** As {@link Pattern#asMatchPredicate}. */
    public static Predicate<String> asMatchPredicate(Pattern pattern) {
        return text -> pattern.matcher(new BoundedText(text)).matches();
    }

    /** As {@link String#matches}, like the four methods after it. */
    public boolean matches(String regex) {
        return Pattern.matches(regex, this);
    }

    public String replaceAll(String regex, String replacement) {
        return Pattern.compile(regex).matcher(this).replaceAll(replacement);
    }

    public String replaceFirst(String regex, String replacement) {
        return Pattern.compile(regex).matcher(this).replaceFirst(replacement);
    }

    public String[] split(String regex) {
        return split(regex, 0);
    }

    public String[] split(String regex, int limit) {
        return Pattern.compile(regex).split(this, limit);
    }

    @Override
    public char charAt(int index) {
        if (--readsLeft < 0) {
            throw new ExhaustedException();
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
