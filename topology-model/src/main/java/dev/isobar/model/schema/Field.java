package dev.isobar.model.schema;

import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** One field of a stream. Only an optional field can be null. */
public record Field(String name, FieldType type, boolean optional) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}_]{0,99}");

    public static Field of(String name, FieldType type) {
        return new Field(name, type, false);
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
        return type.word() + (optional ? "?" : "");
    }

    @Override
    public String toString() {
        return name + ": " + typeLabel();
    }
}
