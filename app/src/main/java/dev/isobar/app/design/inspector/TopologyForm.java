package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.row;
import static java.util.Objects.requireNonNull;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.compiler.config.StormConfig;
import dev.isobar.model.Settings;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.edit.Clippings;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.group.SavedGroup;
import dev.isobar.model.own.SharedTables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The topology's parameters and settings. */
final class TopologyForm {
    /** A longer name of a parameter gets a line of its own, above its value. */
    private static final int LONGEST_NAME_BESIDE = 9;

    private final Document document;
    private final RowList<Map.Entry<String, String>> parameters;

    TopologyForm(Document document) {
        this.document = document;
        this.parameters = new RowList<>(document, this::readParameters, this::writeParameters);
    }

    VBox build(Form form, Supplier<Optional<StormConfig>> stormConfig) {
        VBox content = column(
                "form",
                form.part(
                        () -> document.topology().name(),
                        (inner, name) ->
                                Form.heading(Form.icon("fth-share-2"), name, "Select a card or wire to edit it.")),
                Form.item(
                        "Parameters",
                        form.rows(parameters, this::parameter),
                        form.list("faults", this::withoutValue, (inner, name) -> setButton(name)),
                        Action.smallButton("Add", "fth-plus", this::add),
                        Form.help("Write ${name} in a property. "
                                + (document.isSavedGroup()
                                        ? "Each use of this group can give its own value."
                                        : "The command line sets one with --set name=value."))));
        if (document.isSavedGroup() && !new SavedGroup(document.topology()).hasSettings()) {
            return content;
        }
        List<Node> items = content.getChildren();
        items.add(guarantee(form));
        ConfigForm config = new ConfigForm(document, stormConfig, Optional::empty);
        List<Node> tuning = new ArrayList<>();
        for (Settings.Setting setting : Settings.Setting.values()) {
            (setting == Settings.Setting.WORKERS ? items : tuning)
                    .add(config.item(form, setting.key(), setting.label(), setting.help()));
        }
        tuning.add(config.flag(
                form,
                Settings.FUSION,
                "Fusion",
                "Fuse stateless steps",
                "Runs each chain of them in one bolt, which is faster."));
        tuning.add(config.flag(
                form,
                Settings.PROBE,
                "Probe",
                "Report each second",
                "Without it, Storm's own numbers show, and wires cannot be tapped."));
        tuning.add(config.item(
                form,
                Settings.ACKERS,
                "Ackers",
                "Executors that track tuples. Storm runs one for each worker; 0 means at most once."));
        tuning.add(config.item(
                form,
                "topology.tick.tuple.freq.secs",
                "Tick tuples (s)",
                "How often each bolt gets a tick tuple. A component can set its own."));
        tuning.add(config.item(
                form,
                "topology.spout.wait.strategy",
                "Spout wait strategy",
                "How a spout waits when it has nothing to emit, or too much pending. ↓ lists Storm's.",
                "org.apache.storm.policy.WaitStrategyProgressive",
                "org.apache.storm.policy.WaitStrategyPark"));
        items.add(form.fold(
                "State store",
                StoreSettings.PROPERTIES.stream()
                        .map(store -> config.item(form, store.key(), store.label(), store.help()))
                        .toList()));
        items.add(form.fold("Tuning", tuning));
        items.add(form.fold("Storm config", List.of(config.rest(form))));
        items.add(form.fold(
                "For your own code",
                SharedTables.TABLES.stream()
                        .map(table -> Form.item(
                                table.label(), new TableRows(document, table).build(form), Form.help(table.help())))
                        .toList()));
        return content;
    }

    private Node guarantee(Form form) {
        Supplier<Settings.Guarantee> read = () -> document.topology().settings().guarantee();
        Map<String, Settings.Guarantee> byLabel = new LinkedHashMap<>();
        Stream.of(Settings.Guarantee.values()).forEach(guarantee -> byLabel.put(guarantee.label(), guarantee));
        return Form.item(
                "Guarantee",
                Nodes.growing(form.choice(
                        "Guarantee",
                        List.copyOf(byLabel.keySet()),
                        () -> read.get().label(),
                        label -> document.apply(Edits.setGuarantee(requireNonNull(byLabel.get(label)))))),
                form.part(read, (inner, guarantee) -> Form.help(guarantee.help())));
    }

    private Node parameter(Form form, int index) {
        Supplier<String> name = () -> parameters.get(index).getKey();
        Supplier<String> value = () -> parameters.get(index).getValue();
        TextEntry nameEntry = form.checkedText("Parameter name", name, typed -> {
            Optional<String> fault = faultInName(typed);
            if (fault.isEmpty()) {
                parameters.update(index, old -> Map.entry(typed, old.getValue()));
            }
            return fault;
        });

        TextEntry valueEntry = form.text(
                "Parameter value", value, typed -> parameters.update(index, old -> Map.entry(old.getKey(), typed)));
        HBox cells = row("cells", valueEntry, parameters.removeButton("Remove Parameter", index));
        cells.setAlignment(Pos.TOP_LEFT);
        if (name.get().length() > LONGEST_NAME_BESIDE) {
            return column("list-row", nameEntry.code(), cells);
        }
        nameEntry.setMinWidth(84);
        nameEntry.setMaxWidth(84);
        cells.getChildren().add(0, nameEntry.code());
        return column("list-row", cells);
    }

    /** The parameters that are used, and not listed. */
    private List<String> withoutValue() {
        return Clippings.parametersOf(ConnectionEdits.selfContained(document.topology())).stream()
                .filter(name -> !document.topology().parameters().containsKey(name))
                .toList();
    }

    private Node setButton(String name) {
        return Action.smallButton("Set " + name, "fth-alert-circle", () -> parameters.add(Map.entry(name, "")));
    }

    private Optional<String> faultInName(String name) {
        if (!name.matches(Placeholder.NAME)) {
            return Optional.of("Use letters, digits, _ . and -");
        }
        return document.topology().parameters().containsKey(name)
                ? Optional.of("That name is taken")
                : Optional.empty();
    }

    private void add() {
        String name = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> "name" + n)
                .filter(free -> faultInName(free).isEmpty())
                .findFirst()
                .orElseThrow();
        parameters.add(Map.entry(name, ""));
    }

    private List<Map.Entry<String, String>> readParameters() {
        return List.copyOf(document.topology().parameters().entrySet());
    }

    private void writeParameters(List<Map.Entry<String, String>> rows) {
        Map<String, String> changed = new LinkedHashMap<>();
        rows.forEach(row -> changed.put(row.getKey(), row.getValue()));
        document.apply(Edits.setParameters(changed));
    }
}
