package dev.isobar.model.flux;

import dev.isobar.api.Passwords;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.flux.FluxNode.Section;
import dev.isobar.model.flux.Placeholders.Spelled;
import dev.isobar.model.flux.Placeholders.Variables;
import dev.isobar.model.own.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Reads Flux's definitions of objects as recipes, and its config as settings. */
final class Definitions {
    static final List<String> KEYS =
            List.of("className", "constructorArgs", "factory", "factoryArgs", "properties", "configMethods");

    /** Text that needs no quotes to stay text, wherever in an argument it stands. */
    private static final Pattern WORD = Pattern.compile("(?!true$|false$|null$)[A-Za-z_/][\\w./-]*");

    private final Placeholders placeholders;
    private final Remarks remarks;
    private final Map<String, List<List<String>>> constructors;
    private final List<Definition> all = new ArrayList<>();

    Definitions(Placeholders placeholders, Remarks remarks, Map<String, List<List<String>>> constructors) {
        this.constructors = constructors;
        this.placeholders = placeholders;
        this.remarks = remarks;
    }

    static List<String> keysAnd(String... more) {
        return Stream.concat(Stream.of(more), KEYS.stream()).toList();
    }

    /** A component's id, without the marks that would end a reference to it. */
    static String objectName(String id) {
        return id.strip().replaceAll("[,\\[\\](){}\"]", "_");
    }

    List<Definition> all() {
        return all;
    }

    Definition read(Section section, String id) throws FormatException {
        FluxNode named = section.required("className");
        String className =
                placeholders.spell(named.scalar(), "", Variables.AS_PARAMETERS).text();
        List<FluxNode> given = section.list("constructorArgs");
        String factory = "";
        if (given.isEmpty() && section.get("factory").isPresent()) {
            factory = placeholders.fixed(section.required("factory"));
            given = section.list("factoryArgs");
        } else {
            section.get("factory")
                    .or(() -> section.get("factoryArgs"))
                    .ifPresent(unused -> remarks.add(
                            unused.line(),
                            "Flux makes " + id + " with a constructor, so its factory and factoryArgs are left out"));
        }
        boolean isText = className.equals(String.class.getName());
        List<Argument> arguments = arguments(given, factory.isEmpty() ? className : factory, isText ? id : factory);
        List<Recipe.Call> calls = new ArrayList<>();
        List<FluxLine> lines = new ArrayList<>();
        for (FluxNode node : section.list("properties")) {
            calls.add(property(node.section(List.of("name", "value", "ref"))));
            lines.add(node.line());
        }
        for (FluxNode node : section.list("configMethods")) {
            Section method = node.section(List.of("name", "args"));
            String name = name(method);
            calls.add(new Recipe.Call(name, arguments(method.list("args"), name, name), false));
            lines.add(node.line());
        }
        Definition definition = new Definition(
                new Recipe(className, factory, arguments, calls),
                named.line(),
                given.isEmpty() ? named.line() : given.get(0).line(),
                lines);
        all.add(definition);
        return definition;
    }

    private String name(Section call) throws FormatException {
        String name = placeholders.fixed(call.required("name"));
        if (!SourceVersion.isIdentifier(name)) {
            throw call.fault("\"" + name + "\" cannot be the name of a property or a method");
        }
        return name;
    }

    private Recipe.Call property(Section property) throws FormatException {
        String name = name(property);
        if (property.get("value").isPresent() == property.get("ref").isPresent()) {
            throw property.fault("The property " + name + " needs either a value or a ref");
        }
        Argument value = property.get("ref").isPresent()
                ? reference(property.required("ref"))
                : argument(property.required("value"), name);
        return new Recipe.Call(name, List.of(value), true);
    }

    /** {@code name} is the method's name, which tells whether the last argument is a secret. */
    private List<Argument> arguments(List<FluxNode> nodes, String callee, String name) throws FormatException {
        List<Argument> arguments = new ArrayList<>();
        for (FluxNode node : nodes) {
            int position = arguments.size();
            String called = position == nodes.size() - 1 ? name : "";
            Optional<String> declared = constructors.getOrDefault(callee, List.of()).stream()
                    .filter(names -> names.size() == nodes.size())
                    .map(names -> names.get(position))
                    .filter(Passwords::isName)
                    .findFirst();
            if (declared.isPresent()) {
                called = declared.get();
            } else if (Passwords.isAt(callee, position, nodes.size()) || followsAddressAndUser(nodes, position)) {
                called = "password";
            } else if (position == 1
                    && nodes.size() == 2
                    && !name.isEmpty()
                    && nodes.get(0) instanceof FluxNode.Scalar key
                    && Passwords.isName(key.text())) {
                called = key.text();
            }
            FluxNode.Entry only =
                    node instanceof FluxNode.Entries map && map.entries().size() == 1
                            ? map.entries().get(0)
                            : null;
            if (only != null && only.key().text().equals("ref")) {
                arguments.add(reference(only.value()));
            } else if (only != null && only.key().text().equals("reflist")) {
                List<Argument> references = new ArrayList<>();
                for (FluxNode id : node.section(List.of("reflist")).list("reflist")) {
                    references.add(reference(id));
                }
                arguments.add(new Argument.Items(references));
            } else {
                arguments.add(argument(node, called));
            }
        }
        return arguments;
    }

    private boolean followsAddressAndUser(List<FluxNode> nodes, int position) {
        return position >= 2
                && nodes.get(position - 1) instanceof FluxNode.Scalar
                && nodes.get(position - 2) instanceof FluxNode.Scalar address
                && placeholders.known(address).orElse(address.text()).startsWith("jdbc:");
    }

    private Argument reference(FluxNode id) throws FormatException {
        return new Argument.Reference(objectName(placeholders.fixed(id)));
    }

    private Argument argument(FluxNode node, String name) throws FormatException {
        if (node instanceof FluxNode.Items list) {
            List<Argument> items = new ArrayList<>();
            for (int i = 0; i < list.items().size(); i++) {
                items.add(argument(list.items().get(i), nameOfItem(list, i, name)));
            }
            return new Argument.Items(items);
        }
        if (node instanceof FluxNode.Entries map) {
            List<Argument.Entry> entries = new ArrayList<>();
            for (FluxNode.Entry entry : map.entries()) {
                entries.add(new Argument.Entry(
                        argument(entry.key(), ""),
                        argument(
                                entry.value(),
                                Passwords.nameOfEntry(name, entry.key().text()))));
            }
            return new Argument.Entries(entries);
        }
        Spelled spelled = placeholders.spell(node.scalar(), name, Variables.AS_SECRETS);
        return spelled.isText() && !WORD.matcher(spelled.text()).matches()
                ? new Argument.Quoted(spelled.text())
                : new Argument.Word(spelled.text());
    }

    private static String nameOfItem(FluxNode.Items list, int position, String name) {
        return position > 0 && list.items().get(position - 1) instanceof FluxNode.Scalar before
                ? Passwords.nameOfItem(name, before.text())
                : name;
    }

    ConfigValue config(FluxNode node, String name) throws FormatException {
        if (node instanceof FluxNode.Items list) {
            List<ConfigValue> items = new ArrayList<>();
            for (int i = 0; i < list.items().size(); i++) {
                items.add(config(list.items().get(i), nameOfItem(list, i, name)));
            }
            return new ConfigValue.Items(items);
        }
        if (node instanceof FluxNode.Entries map) {
            Map<String, ConfigValue> entries = new LinkedHashMap<>();
            for (FluxNode.Entry entry : map.entries()) {
                String key = placeholders.fixed(entry.key());
                entries.put(key, config(entry.value(), Passwords.nameOfEntry(name, key)));
            }
            return new ConfigValue.Entries(entries);
        }
        Spelled spelled = placeholders.spell(node.scalar(), name, Variables.AS_PARAMETERS);
        return config(spelled.text(), spelled.isText());
    }

    ConfigValue config(String text, boolean isText) {
        if (!isText) {
            return ConfigValue.ofBare(text);
        }
        // A parameter that stands alone would turn into a number where Flux's quotes keep it text.
        Matcher alone = FluxFilter.PLACEHOLDER.matcher(text);
        boolean needsMark = alone.matches()
                && alone.group(1).matches(Placeholder.NAME)
                && !(ConfigValue.ofBare(placeholders.parameters().getOrDefault(alone.group(1), "0"))
                        instanceof ConfigValue.Text);
        return new ConfigValue.Text(needsMark ? "${text:" + alone.group(1) + "}" : text);
    }
}
