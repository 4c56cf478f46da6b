package dev.isobar.model.declaration;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in the placeholders of one property. A parameter's value is only ever text: it is neither searched for
 * placeholders nor read as code. A placeholder whose parameter has no value stays as it is.
 */
public final class ParameterFiller {
    private static final Pattern NUMBER = Pattern.compile("([-+]?)0*(\\d+(\\.\\d+)?([eE][-+]?\\d+)?)");

    private final Map<String, String> parameters;
    private final Map<Property, Value> written;
    private final String key;
    private int ordinal;

    /** For text that is in no property, such as a config value. */
    public ParameterFiller(Map<String, String> parameters) {
        this(parameters, Map.of(), "");
    }

    ParameterFiller(Map<String, String> parameters, Map<Property, Value> written, String key) {
        this.parameters = parameters;
        this.written = written;
        this.key = key;
    }

    public ResolvedText inText(String text) {
        return fill(text, (at, value) -> value);
    }

    /** A value is escaped inside a Java literal or comment, and becomes a literal anywhere else. */
    public ResolvedText inJava(String java) {
        return inJava(java, ParameterFiller::constant);
    }

    /** As {@link #inJava}, but a value that is one placeholder stays so, to be filled in later. */
    public ResolvedText passingOnInJava(String java) {
        return inJava(java, value -> Placeholder.PATTERN.matcher(value).matches() ? value : constant(value));
    }

    private ResolvedText inJava(String java, UnaryOperator<String> unquoted) {
        BitSet quoted = quoted(java);
        return fill(java, (at, value) -> quoted.get(at) ? JavaText.escape(value) : unquoted.apply(value));
    }

    private ResolvedText fill(String text, BiFunction<Integer, String, String> spell) {
        StringBuilder filled = new StringBuilder();
        List<ResolvedText.Span> spans = new ArrayList<>();
        int done = 0;
        for (Matcher found = Placeholder.PATTERN.matcher(text); found.find(); done = found.end()) {
            Placeholder placeholder = new Placeholder(found.group(1), written, key, ordinal++);
            String value = parameters.get(placeholder.parameter());
            int start = filled.append(text, done, found.start()).length();
            filled.append(value == null ? found.group() : spell.apply(found.start(), value));
            spans.add(new ResolvedText.Span(placeholder, start, filled.length()));
        }
        return new ResolvedText(filled + text.substring(done), spans, false);
    }

    private static String constant(String value) {
        Matcher number = NUMBER.matcher(value.strip());
        if (number.matches()) {
            // Leading zeros go, since Java would read the rest as octal.
            String digits = number.group(2).matches("\\d{10,}") ? number.group(2) + "L" : number.group(2);
            return number.group(1).equals("-") ? "(-" + digits + ")" : digits;
        }
        return value.equals("true") || value.equals("false") ? value : JavaText.literal(value);
    }

    /** The positions inside string and character literals and comments. */
    private static BitSet quoted(String java) {
        BitSet inside = new BitSet();
        String closer = "";
        for (int i = 0; i < java.length(); i++) {
            if (closer.isEmpty()) {
                for (List<String> pair : List.of(
                        List.of("\"\"\"", "\"\"\""),
                        List.of("\"", "\""),
                        List.of("'", "'"),
                        List.of("//", "\n"),
                        List.of("/*", "*/"))) {
                    if (java.startsWith(pair.get(0), i)) {
                        closer = pair.get(1);
                        i += pair.get(0).length() - 1;
                        break;
                    }
                }
            } else if (java.startsWith(closer, i)) {
                i += closer.length() - 1;
                closer = "";
            } else {
                inside.set(i);
                i += java.charAt(i) == '\\' ? 1 : 0;
            }
        }
        return inside;
    }
}
