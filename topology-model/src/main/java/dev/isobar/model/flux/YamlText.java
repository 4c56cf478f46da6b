package dev.isobar.model.flux;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writes YAML that Flux reads back unchanged, on any platform and with any filter. */
final class YamlText {
    /** Matches a secret, with its name in group 1, or a parameter, with its name in group 2. */
    private static final Pattern USE =
            Pattern.compile("\\$\\{(?:secret:([\\w-]+)|(?:text:)?(" + Placeholder.NAME + "))}");

    private static final Pattern KEY =
            Pattern.compile("(?i)(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z_][\\w.-]{0,200}");
    private static final int WIDTH = 80;

    private final StringBuilder out = new StringBuilder();
    private final Optional<UnaryOperator<String>> variables;
    private final SortedSet<String> placeholders = new TreeSet<>();

    /** {@code variables} names the environment variable of a secret. With none, all text is written as it is. */
    YamlText(Optional<UnaryOperator<String>> variables) {
        this.variables = variables;
    }

    /** The names of the placeholders written so far. */
    SortedSet<String> placeholders() {
        return placeholders;
    }

    String document(List<Argument.Entry> sections) {
        for (Argument.Entry section : sections) {
            out.append('\n');
            entry(section, "", "");
        }
        return out.toString();
    }

    /** Flux looks for placeholders in comments too. */
    static String comment(String text) {
        return text.lines()
                .map(line -> "# " + line.replace("${", "$ {").replaceAll("[^ -~]", "?") + "\n")
                .collect(joining());
    }

    private void entry(Argument.Entry entry, String lead, String indent) {
        String name = entry.key().plain().orElse("");
        if (hasPlaceholder(entry.key())) {
            out.append(lead).append('?');
            value(entry.key(), indent + "  ");
            out.append(indent).append(':');
        } else {
            out.append(lead)
                    .append(KEY.matcher(name).matches() ? name : scalar(entry.key(), indent))
                    .append(':');
        }
        value(entry.value(), indent + "  ");
    }

    private void value(Argument value, String indent) {
        Optional<String> inline = inline(value, indent);
        if (inline.isPresent()) {
            out.append(' ').append(inline.get()).append('\n');
        } else if (value instanceof Argument.Entries map) {
            out.append('\n');
            map.entries().forEach(entry -> entry(entry, indent, indent));
        } else {
            out.append('\n');
            ((Argument.Items) value).items().forEach(item -> item(item, indent));
        }
    }

    private void item(Argument item, String indent) {
        if (item instanceof Argument.Entries map && !map.entries().isEmpty()) {
            for (int i = 0; i < map.entries().size(); i++) {
                entry(map.entries().get(i), indent + (i == 0 ? "- " : "  "), indent + "  ");
            }
        } else {
            out.append(indent).append('-');
            value(item, indent + "  ");
        }
    }

    private Optional<String> inline(Argument value, String indent) {
        if (value instanceof Argument.Entries map) {
            return Optional.of("{}").filter(empty -> map.entries().isEmpty());
        }
        if (value instanceof Argument.Items list) {
            return list.items().stream().allMatch(item -> item.plain().isPresent() && !hasPlaceholder(item))
                    ? Optional.of(list.items().stream()
                                    .map(item -> scalar(item, indent))
                                    .collect(joining(", ", "[", "]")))
                            .filter(line -> line.length() <= WIDTH)
                    : Optional.empty();
        }
        return Optional.of(scalar(value, indent));
    }

    private boolean hasPlaceholder(Argument scalar) {
        return variables.isPresent() && USE.matcher(scalar.plain().orElse("")).find();
    }

    private String scalar(Argument scalar, String indent) {
        String text = scalar.plain().orElseThrow();
        if (!hasPlaceholder(scalar)) {
            return scalar instanceof Argument.Word && !(ConfigValue.ofBare(text) instanceof ConfigValue.Text)
                    ? text
                    : '"' + escaped(text) + '"';
        }
        List<MatchResult> uses = USE.matcher(text).results().toList();
        MatchResult first = uses.get(0);
        String before = text.substring(0, first.start());
        String after = text.substring(first.end());
        if (scalar instanceof Argument.Word && first.group(2) != null && text.equals("${" + first.group(2) + "}")) {
            return placeholder(first);
        }
        if (uses.size() == 1 && first.group(1) != null && (before + after).matches("[ -~&&[^${}]]*")) {
            // Flux fills the secret in before it reads YAML. In a block, its quotes and backslashes stay what they are.
            return "|2-\n" + indent + before + placeholder(first) + after;
        }
        // Flux replaces one placeholder on a line, and takes it to end at the line's last brace.
        List<String> lines = new ArrayList<>();
        int done = 0;
        for (MatchResult use : uses) {
            lines.add(escaped(text.substring(done, use.start())) + placeholder(use));
            done = use.end();
        }
        return '"'
                + lines.stream()
                        .map(line -> line.startsWith(" ") ? "\\" + line : line)
                        .collect(joining("\\\n" + indent))
                + escaped(text.substring(done)).replace("}", "\\x7D")
                + '"';
    }

    private String placeholder(MatchResult use) {
        String secret = use.group(1);
        String name = secret == null
                ? use.group(2)
                : secret.startsWith(FluxFilter.FROM_ENVIRONMENT)
                        ? secret
                        : FluxFilter.FROM_ENVIRONMENT + variables.orElseThrow().apply(secret);
        placeholders.add(name);
        return "${" + name + "}";
    }

    /** Only ASCII, since Flux reads a file in the platform's encoding. */
    private static String escaped(String text) {
        StringBuilder ascii = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (c == '"' || c == '\\') {
                ascii.append('\\').append((char) c);
            } else if (c >= ' ' && c <= '~') {
                ascii.append((char) c);
            } else {
                ascii.append(String.format(Locale.ROOT, c > 0xFFFF ? "\\U%08X" : "\\u%04X", c));
            }
        });
        return ascii.toString().replace("${", "\\x24{");
    }
}
