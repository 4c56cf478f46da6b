package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.picker.PickerItem;
import dev.isobar.compiler.config.ConfigKey;
import dev.isobar.compiler.config.StormConfig;
import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.file.FormatException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Edits the Storm config of the topology or of one component: some keys under names of their own, and any other in a list. */
final class ConfigForm {
    private static final double SUGGESTIONS_WIDTH = 560;
    private static final ConfigValue OFF = new ConfigValue.Flag(false);

    private final Document document;
    private final Supplier<Optional<StormConfig>> stormConfig;
    private final Supplier<Optional<String>> component;
    /** The keys that have an editor of their own, and so are not in the list. */
    private final Set<String> named = new HashSet<>();

    /**
     * {@code stormConfig} is empty until Storm's keys are loaded. With no component, the form edits the topology's config.
     */
    ConfigForm(Document document, Supplier<Optional<StormConfig>> stormConfig, Supplier<Optional<String>> component) {
        this.document = document;
        this.stormConfig = stormConfig;
        this.component = component;
    }

    /** An editor for one key. Left empty, the key has its default, which the field shows as its prompt. */
    VBox item(Form form, String key, String label, String help, String... choices) {
        named.add(key);
        TextEntry entry = value(form, key, label, Optional.empty());
        if (choices.length > 0) {
            entry.suggest(
                    SUGGESTIONS_WIDTH,
                    (field, asked) -> Stream.of(choices)
                            .filter(choice -> asked
                                    || (choice.toLowerCase(Locale.ROOT)
                                                    .contains(field.getText().toLowerCase(Locale.ROOT))
                                            && !choice.equals(field.getText())))
                            .map(choice -> new PickerItem(choice, "", "", () -> entry.enter(choice)))
                            .toList());
        }
        explain(entry, () -> key);
        return form.at(() -> place(key), Form.item(label, entry, problems(form, key), Form.help(help)));
    }

    /**
     * A check box for an Isobar key that is on by default. A value that is no boolean, such as a parameter, shows as
     * text.
     */
    VBox flag(Form form, String key, String label, String tick, String help) {
        named.add(key);
        Region editor = form.part(
                () -> settings()
                        .get(key)
                        .map(ConfigValue.Flag.class::isInstance)
                        .orElse(true),
                (inner, plain) -> plain
                        ? inner.flag(
                                tick,
                                () -> !settings().get(key).equals(Optional.of(OFF)),
                                on -> set(key, on ? Optional.empty() : Optional.of(OFF)))
                        : value(inner, key, label, Optional.empty()));
        return form.at(() -> place(key), Form.item(label, editor, problems(form, key), Form.help(help)));
    }

    /** The list of the other keys. Make it after every {@link #item}. */
    VBox rest(Form form) {
        Supplier<List<String>> keys = () -> settings().values().keySet().stream()
                .filter(key -> !named.contains(key))
                .toList();
        Region rows = form.list("rows", keys, this::keyRow);
        TextEntry adder = form.text("Add a config key", () -> "", key -> add(key.strip(), rows))
                .prompt("Add a key, such as debug");
        adder.suggest(
                SUGGESTIONS_WIDTH,
                (field, asked) -> stormConfig.get().stream()
                        .filter(known -> asked
                                || (!field.getText().isBlank()
                                        && known.key(field.getText()).isEmpty()))
                        .flatMap(known ->
                                known.complete(field.getText(), component.get().isPresent()).stream())
                        .map(key -> new PickerItem(key.name(), "", key.type(), () -> adder.enter(key.name())))
                        .toList());
        return Form.item(
                "Storm config", rows, adder, Form.help("Any of Storm's keys, or one of your own. ↓ lists Storm's."));
    }

    private Node keyRow(Form form, String key) {
        Label about = paragraph("", "help");
        form.onRefresh(() -> say(
                about, known(key).map(known -> known.type() + byDefault(key)).orElse("")));
        HBox cells = row(
                "cells",
                value(form, key, key, Optional.of(new ConfigValue.Null())).code(),
                Action.iconButton("Remove " + key, "fth-x", () -> set(key, Optional.empty())));
        return form.at(
                () -> place(key),
                styled(column("list-row", paragraph(key, "config-key"), cells, problems(form, key), about), "formula"));
    }

    private String byDefault(String key) {
        return fallback(key).map(text -> ", by default " + text).orElse("");
    }

    private TextEntry value(Form form, String key, String name, Optional<ConfigValue> whenEmpty) {
        TextEntry entry = form.checkedText(
                name,
                () -> settings()
                        .get(key)
                        .filter(value -> !Optional.of(value).equals(whenEmpty))
                        .map(ConfigText::spell)
                        .orElse(""),
                text -> {
                    try {
                        set(key, text.isBlank() ? whenEmpty : Optional.of(ConfigText.parse(text)));
                        return Optional.empty();
                    } catch (FormatException e) {
                        return Optional.of(e.reason());
                    }
                });
        form.onRefresh(() -> entry.prompt(whenEmpty
                .map(ConfigText::spell)
                .or(() -> fallback(key).map(text -> text.replace("org.apache.storm.policy.", "")))
                .orElse("not set")));
        return entry;
    }

    /** A new key starts at its default, and the cursor goes on to its value. */
    private void add(String key, Region rows) {
        if (key.isEmpty()) {
            return;
        }
        if (settings().get(key).isEmpty() && !named.contains(key)) {
            set(key, Optional.of(known(key).flatMap(ConfigKey::fallback).orElse(new ConfigValue.Null())));
        }
        Optional.ofNullable(rows.getParent())
                .filter(Node::isFocusWithin)
                .map(Node::getParent)
                .ifPresent(form -> Inspector.focusIn(form, Optional.of(place(key))));
    }

    /** The value of an unset key: for a component the topology's value, and otherwise Isobar's or Storm's default. */
    private Optional<String> fallback(String key) {
        return component
                .get()
                .flatMap(id -> document.topology().settings().get(key))
                .or(() -> Stream.of(Settings.Setting.values())
                        .filter(setting -> setting.key().equals(key))
                        .findFirst()
                        .map(setting -> new ConfigValue.Whole(Settings.DEFAULT.get(setting))))
                .or(() -> known(key).flatMap(ConfigKey::fallback))
                .map(ConfigText::spell);
    }

    private Node problems(Form form, String key) {
        return form.problems(place -> place.equals(place(key)));
    }

    private Optional<ConfigKey> known(String key) {
        return stormConfig.get().flatMap(config -> config.key(key));
    }

    private Place place(String key) {
        return new Place.AtConfig(component.get(), key);
    }

    private Settings settings() {
        Topology topology = document.topology();
        return component
                .get()
                .map(id -> topology.component(id).map(Component::config).orElse(Settings.DEFAULT))
                .orElse(topology.settings());
    }

    private void set(String key, Optional<ConfigValue> value) {
        document.apply(Edits.setConfig(component.get(), key, value));
    }
}
