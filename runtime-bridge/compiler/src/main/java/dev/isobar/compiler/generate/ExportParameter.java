package dev.isobar.compiler.generate;

import dev.isobar.model.declaration.JavaText;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * A parameter that an exported class can take as an argument.
 *
 * @param value its default: a String, Integer, Long, Double or Boolean
 */
public record ExportParameter(String name, Object value) {
    /** The name of its field, unless that is taken. */
    String identifier() {
        String camel = Pattern.compile("[.-]+(\\w?)")
                .matcher(name)
                .replaceAll(gap -> gap.group(1).toUpperCase(Locale.ROOT));
        return SourceVersion.isName(camel) ? camel : "the_" + camel;
    }

    String type() {
        if (value instanceof Integer) {
            return "int";
        }
        return value instanceof String
                ? "String"
                : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** The call that reads it from the {@code Arguments}. */
    String lookup() {
        String method = switch (type()) {
            case "int" -> "integer";
            case "long" -> "whole";
            case "double" -> "decimal";
            case "boolean" -> "flag";
            default -> "text";
        };
        String fallback =
                value instanceof String text ? JavaText.literal(text) : value + (value instanceof Long ? "L" : "");
        return method + "(" + JavaText.literal(name) + ", " + fallback + ")";
    }
}
