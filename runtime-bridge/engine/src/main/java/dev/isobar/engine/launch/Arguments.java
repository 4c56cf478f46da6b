package dev.isobar.engine.launch;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A main method's arguments: {@code [NAME] [PARAMETER=VALUE]...}.
 *
 * @param name what the topology is called on the cluster
 */
public record Arguments(String name, Map<String, String> values) implements Serializable {
    public Arguments {
        values = Map.copyOf(values);
    }

    public static Arguments parse(String usualName, String... arguments) {
        String name = usualName;
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < arguments.length; i++) {
            int equals = arguments[i].indexOf('=');
            if (equals > 0) {
                values.put(arguments[i].substring(0, equals), arguments[i].substring(equals + 1));
            } else if (i == 0 && arguments[i].matches("\\w[\\w-]*")) {
                name = arguments[i];
            } else {
                throw new IllegalArgumentException(
                        "\"" + arguments[i]
                                + "\" is out of place. Give [NAME] [PARAMETER=VALUE]..., with a name of A-Z, a-z, 0-9, _ and -");
            }
        }
        return new Arguments(name, values);
    }

    /** Refuses any other parameter, so that a misspelt name is noticed. */
    public Arguments allowing(String... parameters) {
        for (String given : values.keySet()) {
            if (!List.of(parameters).contains(given)) {
                throw new IllegalArgumentException("The parameter " + given + " cannot be set. "
                        + (parameters.length == 0 ? "None can" : "These can: " + String.join(", ", parameters)));
            }
        }
        return this;
    }

    public boolean has(String parameter) {
        return values.containsKey(parameter);
    }

    public String text(String parameter, String fallback) {
        return values.getOrDefault(parameter, fallback);
    }

    public int integer(String parameter, int fallback) {
        return read(parameter, fallback, Integer::valueOf, "a whole number of at most 9 digits");
    }

    public long whole(String parameter, long fallback) {
        return read(parameter, fallback, Long::valueOf, "a whole number");
    }

    public double decimal(String parameter, double fallback) {
        return read(parameter, fallback, text -> new BigDecimal(text).doubleValue(), "a number");
    }

    public boolean flag(String parameter, boolean fallback) {
        return read(parameter, fallback, Arguments::parseFlag, "true or false");
    }

    private static boolean parseFlag(String text) {
        if (!text.matches("true|false")) {
            throw new IllegalArgumentException(text);
        }
        return Boolean.parseBoolean(text);
    }

    private <T> T read(String parameter, T fallback, Function<String, T> parser, String wanted) {
        String text = values.get(parameter);
        try {
            return text == null ? fallback : parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The parameter " + parameter + " must be " + wanted + ", not \"" + text + "\"", e);
        }
    }
}
