package dev.isobar.compiler.export;

import dev.isobar.model.declaration.JavaText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.lang.model.SourceVersion;

/**
 * A parameter that can be set when the exported topology is submitted. The generator has filled its value in, so its
 * uses are found by generating the class again with another value. Where more than literals change, or they change to
 * something other than that value, the parameter shapes the code and stays as it is.
 *
 * @param value its default: a String, Integer, Long, Double or Boolean
 */
record Parameter(String name, Object value, List<Use> uses) {
    /** With a comma and a capital, so that text which is split or folded does not pass for the text itself. */
    private static final String MARK = "~Isobar,mark~";

    /**
     * One place in the class.
     *
     * @param literal an index among the class's literals
     * @param offset where the value starts in a string
     */
    record Use(int literal, int offset) {}

    /** The literals of the class that has another value, if it has the same shape. */
    interface Trial {
        Optional<List<Object>> literalsWith(String value) throws InterruptedException;
    }

    static Optional<Parameter> find(String name, String value, List<Object> literals, Trial trial)
            throws InterruptedException {
        Optional<String> other = Optional.empty();
        if (value.matches("true|false")) {
            other = Optional.of(String.valueOf(!Boolean.parseBoolean(value)));
        } else if (value.matches("-?\\d{1,18}(\\.\\d{1,18})?")) {
            // Of the same length, so that Java gives it the same type.
            char last = value.charAt(value.length() - 1);
            other = Optional.of(value.substring(0, value.length() - 1) + (last == '7' ? '9' : '7'));
        }
        if (other.isPresent()) {
            String tried = other.get();
            Optional<Parameter> constant =
                    trial.literalsWith(tried).flatMap(changed -> constant(name, value, tried, literals, changed));
            if (constant.isPresent()) {
                return constant;
            }
        }
        return trial.literalsWith(value + MARK).flatMap(changed -> text(name, value, literals, changed));
    }

    private static Optional<Parameter> constant(
            String name, String value, String other, List<Object> before, List<Object> after) {
        List<Use> uses = new ArrayList<>();
        Set<Object> constants = new HashSet<>();
        for (int index : differing(before, after).toArray()) {
            List<Use> here = List.of();
            if (before.get(index) instanceof String text) {
                here = inText(index, text, after.get(index).toString(), value);
            } else if (spells(value, before.get(index)) && spells(other, after.get(index))) {
                constants.add(before.get(index));
                here = List.of(new Use(index, 0));
            }
            if (here.isEmpty()) {
                return Optional.empty();
            }
            uses.addAll(here);
        }
        boolean inText = uses.stream().anyMatch(use -> before.get(use.literal()) instanceof String);
        return constants.stream()
                .filter(constant ->
                        constants.size() == 1 && (!inText || constant.toString().equals(value)))
                .findFirst()
                .map(constant -> new Parameter(name, constant, uses));
    }

    /**
     * The places where a number is part of a text, as in the manifest. The other value that was tried differs in its last
     * digit alone. There are none if the text changed in any other way.
     */
    private static List<Use> inText(int literal, String before, String after, String value) {
        List<Use> uses = IntStream.range(0, Math.min(before.length(), after.length()))
                .filter(at -> before.charAt(at) != after.charAt(at))
                .mapToObj(last -> new Use(literal, last + 1 - value.length()))
                .toList();
        return before.length() == after.length()
                        && uses.stream().allMatch(use -> before.startsWith(value, use.offset()))
                ? uses
                : List.of();
    }

    private static boolean spells(String text, Object literal) {
        if (literal instanceof Integer || literal instanceof Long || literal instanceof Double) {
            return !text.matches("true|false")
                    && new BigDecimal(text).compareTo(new BigDecimal(literal.toString())) == 0;
        }
        return literal instanceof Boolean && literal.toString().equals(text);
    }

    private static Optional<Parameter> text(String name, String value, List<Object> before, List<Object> after) {
        List<Use> uses = new ArrayList<>();
        for (int index : differing(before, after).toArray()) {
            if (!(after.get(index) instanceof String marked)
                    || !marked.replace(value + MARK, value).equals(before.get(index))) {
                return Optional.empty();
            }
            for (int n = 0, at = marked.indexOf(MARK); at >= 0; n++, at = marked.indexOf(MARK, at + 1)) {
                uses.add(new Use(index, at - value.length() - n * MARK.length()));
            }
        }
        return uses.isEmpty() ? Optional.empty() : Optional.of(new Parameter(name, value, uses));
    }

    private static IntStream differing(List<Object> before, List<Object> after) {
        return IntStream.range(0, before.size())
                .filter(index -> !before.get(index).equals(after.get(index)));
    }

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
    String reading() {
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
