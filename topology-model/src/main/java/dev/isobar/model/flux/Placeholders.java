package dev.isobar.model.flux;

import dev.isobar.api.Passwords;
import dev.isobar.api.Secrets;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.flux.FluxNode.Scalar;
import dev.isobar.model.flux.FluxNode.Style;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the scalars of a Flux file into Isobar's text, and collects the parameters and secrets that this takes. */
final class Placeholders {
    private static final Pattern PIECE = Pattern.compile("\\$\\{[^{}]+}|(?:[^$]++|\\$(?!\\{[^{}]+}))++");

    private final FluxFilter filter;
    private final Remarks remarks;
    private final PlainScalar plainScalars = new PlainScalar();
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final Map<String, FluxLine> unset = new LinkedHashMap<>();
    private final Map<String, FoundSecret> secrets = new LinkedHashMap<>();
    private String topology = "";

    /** {@code isText} is false for a number, a flag, null, or a parameter that can be any of them. */
    record Spelled(String text, boolean isText) {}

    /** What becomes of an environment variable whose name does not suggest a secret. */
    enum Variables {
        AS_SECRETS,
        AS_PARAMETERS
    }

    Placeholders(FluxFilter filter, Remarks remarks) {
        this.filter = filter;
        this.remarks = remarks;
    }

    /** The keychain is shared by all projects, so a secret's name starts with its topology's. */
    void nameSecretsAfter(String name) {
        topology = name.matches("\\p{ASCII}*") ? name : name + "-" + Integer.toHexString(name.hashCode());
    }

    Map<String, String> parameters() {
        return parameters;
    }

    Map<String, FluxLine> unset() {
        return unset;
    }

    List<FoundSecret> secrets() {
        return List.copyOf(secrets.values());
    }

    /** The text with its placeholders filled in now. For values that cannot be parameters, such as an id. */
    String fixed(FluxNode node) throws FormatException {
        Scalar scalar = node.scalar();
        FluxFilter.namesIn(scalar.text())
                .forEach(name -> remarks.add(
                        node.line(),
                        "${" + name + "} stands where Isobar takes no parameter, so its value is written out there"));
        return known(scalar)
                .orElseThrow(() -> node.fault(
                        scalar.text() + " has no value, and the drawing depends on it. Give it one in a filter file"));
    }

    Optional<String> known(Scalar scalar) {
        return filter.fill(scalar.text());
    }

    boolean flag(Optional<FluxNode> node) throws FormatException {
        if (node.isEmpty()) {
            return false;
        }
        if (plainScalars.of(Scalar.plain(node.get().line(), fixed(node.get()))) instanceof ConfigValue.Flag flag) {
            return flag.on();
        }
        throw node.get().fault("Expected true or false");
    }

    /** {@code name} is the key, property or method that takes the value. */
    Spelled spell(Scalar scalar, String name, Variables variables) throws FormatException {
        boolean hasPlaceholders = FluxFilter.namesIn(scalar.text()).findAny().isPresent();
        Optional<String> filled = known(scalar);
        boolean isPassword = Passwords.isNameOfPassword(name)
                || scalar.comment().toLowerCase(Locale.ROOT).endsWith("password")
                || FluxFilter.namesIn(scalar.text()).anyMatch(Passwords::isNameOfPassword);
        boolean isSecret = filled.map(text -> Passwords.isSecret(name, text)).orElseGet(() -> Passwords.isName(name))
                || Passwords.isNamedIn(scalar.comment());
        if (filled.filter(text -> text.isEmpty()
                                || (scalar.style() == Style.PLAIN && text.matches("(?i)true|false|null|~")))
                        .isEmpty()
                && (isPassword
                        || filled.isEmpty()
                        || value(scalar, filled.get(), hasPlaceholders) instanceof ConfigValue.Text)) {
            String hidden = isSecret
                    ? hide(scalar.text(), Passwords.isName(name) ? name : "password", scalar)
                    : Passwords.replaceEmbedded(scalar.text(), password -> hide(password, "password", scalar));
            boolean isAlone = FluxFilter.PLACEHOLDER.matcher(hidden).matches() && scalar.style() == Style.PLAIN;
            if (isAlone && filled.isEmpty() && !FluxFilter.namesIn(hidden).anyMatch(Passwords::isName)) {
                String parameter = replace(hidden, scalar, Variables.AS_PARAMETERS);
                return new Spelled(parameter, Placeholder.namesIn(parameter).isEmpty());
            }
            return new Spelled(replace(hidden, scalar, variables), true);
        }
        ConfigValue value = value(scalar, filled.orElseThrow(), hasPlaceholders);
        String text = value instanceof ConfigValue.Text empty ? empty.text() : ConfigText.spell(value);
        Matcher alone = FluxFilter.PLACEHOLDER.matcher(scalar.text());
        if (alone.matches()) {
            return new Spelled(parameter(alone.group(1), text, scalar.line()), value instanceof ConfigValue.Text);
        }
        FluxFilter.namesIn(scalar.text()).forEach(placeholder -> writtenOut(placeholder, scalar.line()));
        return new Spelled(text, value instanceof ConfigValue.Text);
    }

    /** The value that Flux reads for a scalar once {@code filled} stands in its place. */
    private ConfigValue value(Scalar scalar, String filled, boolean hasPlaceholders) throws FormatException {
        if (hasPlaceholders
                && scalar.style() == Style.PLAIN
                && FluxFilter.namesIn(scalar.text()).noneMatch(Passwords::isName)) {
            return plainScalars.of(parse(filled, scalar.line()));
        }
        return plainScalars.of(new Scalar(scalar.line(), filled, scalar.style(), ""));
    }

    private Scalar parse(String yaml, FluxLine line) throws FormatException {
        return new FluxYaml(line.file(), FluxFilter.NONE, remarks)
                .value(yaml, line, 0)
                .scalar();
    }

    private String replace(String text, Scalar scalar, Variables variables) {
        return FluxFilter.PLACEHOLDER.matcher(text).replaceAll(found -> {
            String name = found.group(1);
            Optional<String> value = filter.value(name).map(raw -> asRead(raw, scalar));
            if (Passwords.isName(name)
                    || (name.startsWith(FluxFilter.FROM_ENVIRONMENT) && variables == Variables.AS_SECRETS)) {
                return Matcher.quoteReplacement(hide(found.group(), name, scalar));
            }
            if (value.isEmpty()) {
                if (name.matches(Placeholder.NAME)) {
                    unset.putIfAbsent(name, scalar.line());
                } else {
                    remarks.add(
                            scalar.line(),
                            found.group() + " has no value, and is no name for a parameter. It stays text, as in Flux");
                }
                return Matcher.quoteReplacement(found.group());
            }
            String hidden = Passwords.replaceEmbedded(
                    value.get(),
                    password -> secret(
                            name + "-password", scalar.line(), name + " in the filter file", Optional.of(password)));
            return Matcher.quoteReplacement(
                    hidden.equals(value.get())
                            ? parameter(name, hidden, scalar.line())
                            : writtenOut(name, scalar.line(), hidden));
        });
    }

    /** Flux fills a value in before YAML reads its escapes, or the quotes around it. */
    private String asRead(String raw, Scalar scalar) {
        boolean isAlone = scalar.style() == Style.PLAIN
                && FluxFilter.PLACEHOLDER.matcher(scalar.text()).matches();
        String yaml = scalar.style() == Style.DOUBLE_QUOTED && raw.contains("\\") ? '"' + raw + '"' : raw.strip();
        if (!yaml.matches("(?s)\".*\"|'.*'") || !(isAlone || yaml.length() > raw.length())) {
            return isAlone ? raw.strip() : raw;
        }
        try {
            return parse(yaml, scalar.line()).text();
        } catch (FormatException notYaml) {
            return raw;
        }
    }

    private String parameter(String name, String value, FluxLine line) {
        return name.matches(Placeholder.NAME)
                        && parameters.computeIfAbsent(name, unused -> value).equals(value)
                ? "${" + name + "}"
                : writtenOut(name, line, value);
    }

    private String writtenOut(String name, FluxLine line, String value) {
        writtenOut(name, line);
        return value;
    }

    private void writtenOut(String name, FluxLine line) {
        remarks.add(line, "${" + name + "} cannot be a parameter here, so its value is written out");
    }

    /** Makes a secret of each placeholder in the text, and of each stretch between them. */
    private String hide(String text, String name, Scalar scalar) {
        return PIECE.matcher(text).replaceAll(piece -> {
            Matcher use = FluxFilter.PLACEHOLDER.matcher(piece.group());
            String hidden = piece.group();
            if (use.matches() && use.group(1).matches(FluxFilter.FROM_ENVIRONMENT + "\\w+")) {
                String variable = use.group(1).substring(FluxFilter.FROM_ENVIRONMENT.length());
                secrets.putIfAbsent(
                        use.group(1),
                        new FoundSecret(use.group(1), scalar.line(), "the variable " + variable, Optional.empty()));
                hidden = "${secret:" + use.group(1) + "}";
            } else if (use.matches()) {
                hidden = secret(
                        use.group(1),
                        scalar.line(),
                        use.group(1) + " in the filter file",
                        filter.value(use.group(1)).map(raw -> asRead(raw, scalar)));
            } else if (!Secrets.isReference(hidden)) {
                hidden = secret(name, scalar.line(), "the Flux file", Optional.of(hidden));
            }
            return Matcher.quoteReplacement(hidden);
        });
    }

    private String secret(String name, FluxLine line, String source, Optional<String> value) {
        String stem = (topology + "-" + name.replaceFirst("^(set|with)(?=\\p{Lu})", ""))
                .replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "-")
                .replaceAll("^-+|-+$", "")
                .toLowerCase(Locale.ROOT);
        for (int n = 1; ; n++) {
            FoundSecret found = secrets.computeIfAbsent(
                    n == 1 ? stem : stem + "-" + n, free -> new FoundSecret(free, line, source, value));
            if (found.source().equals(source) && found.value().equals(value)) {
                return "${secret:" + found.name() + "}";
            }
        }
    }
}
