package dev.isobar.model.catalog;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.Component;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.WindowedType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The text of {@code docs/components.md}, made from the declarations. */
final class ReferencePage {
    static final String COMMAND = "mvn -q -pl topology-model test -Dtest=ReferencePageTest -Drewrite";

    private static final String LEAD = """
            # Components

            Every type of spout and bolt, with the keys that set it in a [topology file](projects.md). Any text can hold a
            `${parameter}`. A record that a component cannot read or evaluate goes to its `errors` stream. Checkpoints, windows
            and time have [a page of their own](state.md).

            This page is generated from the declarations. To rewrite it: `%s`
            """.formatted(COMMAND);

    private final StringBuilder page = new StringBuilder(LEAD);

    static String text() {
        return new ReferencePage().write();
    }

    private String write() {
        page.append("\n| Type | Role | What it does |\n|---|---|---|\n");
        Catalog.BUILT_IN.types().stream()
                .map(ComponentType::about)
                .forEach(about ->
                        row("[`%1$s`](#%1$s)".formatted(about.id()), word(about.role()), plain(about.summary())));
        Catalog.BUILT_IN.types().forEach(this::section);
        return page.toString();
    }

    private void section(ComponentType type) {
        page.append("\n## %s\n\n**%s.** %s\n"
                .formatted(
                        type.about().id(),
                        type.about().name(),
                        plain(type.about().help())));
        List<String> streams = Component.of("any", type).streams();
        if (!streams.isEmpty()) {
            page.append("\nStreams: ")
                    .append(codes(streams))
                    .append(type instanceof WindowedType ? ", and with an event time `late`.\n" : ".\n");
        }
        page.append("\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
        for (Property property : type.properties()) {
            property(
                    "",
                    property,
                    condition(type, property) + (property.fold().isEmpty() ? "" : " Under *" + property.fold() + "*."));
            property.columns().forEach(column -> property(property.key() + "[].", column, ""));
        }
    }

    private static String condition(ComponentType type, Property property) {
        return type.properties().stream()
                .filter(choice -> !choice.valuesRevealing(property).isEmpty())
                .map(choice -> choice.valuesRevealing(property).equals(List.of(""))
                        ? " Only without `%s`.".formatted(choice.key())
                        : " Only with `%s`: %s.".formatted(choice.key(), codes(choice.valuesRevealing(property))))
                .collect(joining());
    }

    private void property(String prefix, Property property, String condition) {
        String fallback = property.fallback() instanceof Value.Text text && !text.isEmpty()
                ? "`" + text.text() + "`"
                : property.required() ? "required" : "";
        row(
                "`" + prefix + property.key() + "`",
                property.choices().isEmpty() ? word(property.kind()) : codes(property.choices()),
                fallback,
                plain(property.label() + ". " + property.help()) + condition);
    }

    private void row(String... cells) {
        page.append(Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n")));
    }

    private static String codes(List<String> names) {
        return names.stream().map(name -> "`" + name + "`").collect(joining(", "));
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** So that Markdown shows it as it is. */
    private static String plain(String text) {
        return text.replaceAll("[\\\\*<`$\\[]", "\\\\$0");
    }
}
