package dev.isobar.api;

import java.io.Serializable;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** One field of a stream or of a nested record. Only an optional field can be null. */
@PublicApi
public record Field(String name, Type type, boolean optional) implements Serializable {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}_]{0,99}");

    public static Field of(String name, Type type) {
        return new Field(name, type, false);
    }

    /** The reverse of {@link #typeLabel}. Throws an {@link IllegalArgumentException} that says what is wrong with the label. */
    public static Field of(String name, String typeLabel) {
        return TypeParser.field(name, typeLabel);
    }

    /** Whether {@code name} can be a variable in an expression, as every field must. */
    public static boolean isName(String name) {
        return NAME.matcher(name).matches() && SourceVersion.isName(name, SourceVersion.RELEASE_17);
    }

    /** A field name for a column's title: {@code Arrival Delay (min)} gives {@code Arrival_Delay_min}. */
    public static String nameFor(String title) {
        if (isName(title)) {
            return title;
        }
        String name = title.replaceAll("[^\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}]+", "_").replaceAll("^_|_$", "");
        return isName(name) ? name : "_" + name;
    }

    public Class<?> javaType() {
        return type.javaType(optional);
    }

    /** Such as {@code long}, or {@code long?} where it is optional. */
    public String typeLabel() {
        return type + (optional ? "?" : "");
    }

    @Override
    public String toString() {
        return name + ": " + typeLabel();
    }
}
