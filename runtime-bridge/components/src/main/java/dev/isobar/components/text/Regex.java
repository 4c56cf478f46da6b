package dev.isobar.components.text;

import dev.isobar.api.BadValueException;
import dev.isobar.api.BoundedText;
import java.io.Serializable;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's regular expression, which gives up on a text that would keep it busy for too long. */
public record Regex(Pattern pattern) implements Serializable {
    /** Compiles with Unicode semantics for {@code \w}, {@code \b} and the like. */
    public static Regex of(String pattern) {
        return new Regex(Pattern.compile(pattern, Pattern.UNICODE_CHARACTER_CLASS));
    }

    <T> T match(String text, Function<Matcher, T> use) throws BadValueException {
        try {
            return use.apply(pattern.matcher(new BoundedText(text)));
        } catch (BoundedText.ExhaustedException | StackOverflowError e) {
            throw new BadValueException(BoundedText.BACKTRACKS);
        }
    }
}
