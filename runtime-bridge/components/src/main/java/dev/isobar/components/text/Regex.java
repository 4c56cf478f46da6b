package dev.isobar.components.text;

import dev.isobar.api.BadValueException;
import java.io.Serializable;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's regular expression, which gives up on a text that would keep it busy for too long. */
public record Regex(Pattern pattern) implements Serializable {
    private static final long STEPS = 10_000_000;
    private static final long STEPS_PER_CHARACTER = 100;

    private static final class OutOfSteps extends RuntimeException {}

    /** Compiles with Unicode semantics for {@code \w}, {@code \b} and the like. */
    public static Regex of(String pattern) {
        return new Regex(Pattern.compile(pattern, Pattern.UNICODE_CHARACTER_CLASS));
    }

    <T> T match(String text, Function<Matcher, T> use) throws BadValueException {
        try {
            return use.apply(matcher(text));
        } catch (OutOfSteps | StackOverflowError e) {
            throw new BadValueException("the regular expression backtracks too much on this text");
        }
    }

    private Matcher matcher(String text) {
        return pattern.matcher(new CharSequence() {
            private long left = STEPS + STEPS_PER_CHARACTER * text.length();

            @Override
            public char charAt(int index) {
                if (--left < 0) {
                    throw new OutOfSteps();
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
        });
    }
}
