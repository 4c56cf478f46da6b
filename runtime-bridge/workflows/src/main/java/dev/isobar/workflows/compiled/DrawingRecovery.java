package dev.isobar.workflows.compiled;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Field;
import dev.isobar.api.Passwords;
import dev.isobar.api.Type;
import dev.isobar.cluster.compiled.CompiledTopology;
import dev.isobar.cluster.compiled.CompiledTopology.Output;
import dev.isobar.cluster.compiled.CompiledTopology.Part;
import dev.isobar.cluster.compiled.CompiledTopology.Subscription;
import dev.isobar.cluster.compiled.Implementation;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.lang3.StringUtils;

/** Makes a drawing of a topology that Isobar did not build, with a Java card for each class, and lists what is lost. */
final class DrawingRecovery {

    private final CompiledTopology compiled;
    private final Map<String, String> ids = new HashMap<>();
    private final List<String> losses = new ArrayList<>();

    DrawingRecovery(CompiledTopology compiled) {
        this.compiled = compiled;
    }

    /** Complete only after {@link #draw}. */
    List<String> losses() {
        return losses;
    }

    Topology draw(String name) {
        // Storm adds the checkpoint spout again for any stateful bolt.
        List<Part> parts = compiled.parts().values().stream()
                .filter(part -> !part.id().equals(FrameworkComponents.CHECKPOINT_SPOUT))
                .sorted(Comparator.comparing(Part::kind))
                .toList();
        parts.forEach(part -> ids.put(part.id(), id(part.id())));
        List<Component> components = parts.stream().map(this::component).toList();
        List<Wire> wires = compiled.subscriptions().stream()
                .filter(input -> ids.containsKey(input.wire().from().component())
                        && ids.containsKey(input.wire().to())
                        && !input.wire().from().stream().equals(FrameworkComponents.CHECKPOINT_STREAM))
                .map(this::wire)
                .toList();
        Settings settings = settings("the topology", compiled.config());
        compiled.extras().forEach(extra -> losses.add("Left out: " + extra + "."));
        if (settings.get(Settings.Setting.MAX_PENDING.key()).isEmpty()) {
            losses.add("It sets no max pending, and a drawing always has one: "
                    + settings.get(Settings.Setting.MAX_PENDING) + ".");
        }
        return Topology.empty(name)
                .withSettings(settings)
                .withComponents(components)
                .withWires(wires);
    }

    private String id(String original) {
        if (Component.faultInId(original).isEmpty()) {
            return original;
        }
        String stem =
                StringUtils.left(original.replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", ""), 50);
        String id = stem;
        for (int n = 2; id.isEmpty() || compiled.parts().containsKey(id) || ids.containsValue(id); n++) {
            id = (stem.isEmpty() ? "component" : stem) + "-" + n;
        }
        losses.add(original + " cannot name a card, so it is called " + id + ".");
        return id;
    }

    private Component component(Part part) {
        JavaType type = type(part);
        List<OutputStreamRow> streams = part.outputs().stream()
                .filter(output -> !output.stream().equals(FrameworkComponents.CHECKPOINT_STREAM))
                .map(output -> stream(part, output))
                .toList();
        if (part.executors() > Component.MAX_EXECUTORS || part.tasks() > Component.MAX_TASKS) {
            losses.add(part.id() + " has more executors or tasks than a card can.");
        }
        Component card = Component.of(requireNonNull(ids.get(part.id())), type)
                .withParallelism(
                        Math.max(1, Math.min(part.executors(), Component.MAX_EXECUTORS)),
                        part.tasks() <= part.executors()
                                ? OptionalInt.empty()
                                : OptionalInt.of(Math.min(part.tasks(), Component.MAX_TASKS)))
                .withConfig(settings(part.id(), part.config()))
                .with(type.streamTable(), OutputStreamRow.table(streams));
        return part.implementation()
                .map(code -> card.with(Recipe.CLASS, new Value.Text(className(part.id(), code))))
                .orElse(card);
    }

    private static JavaType type(Part part) {
        if (part.kind() == ComponentKind.SPOUT) {
            return JavaType.SPOUT;
        }
        return switch (part.implementation().map(Implementation::form).orElse(Implementation.Form.PLAIN)) {
            case WINDOWED -> JavaType.WINDOWED_BOLT;
            case STATEFUL -> JavaType.STATEFUL_BOLT;
            default -> JavaType.BOLT;
        };
    }

    private String className(String owner, Implementation code) {
        if (code.className().matches(".*\\$\\d.*|org\\.apache\\.storm\\.lambda\\..*")) {
            losses.add(owner + " is a lambda or an anonymous class, which a card cannot make.");
        } else if (!code.setFields().isEmpty()) {
            losses.add(owner + ": how its " + code.simpleName() + " got its values for "
                    + String.join(", ", code.setFields())
                    + " is not known. Give its arguments or setters, unless the class sets them itself.");
        }
        return code.className().replaceAll("\\$(?=\\D)", ".");
    }

    private OutputStreamRow stream(Part part, Output output) {
        List<String> names = output.fields();
        if (!names.stream().allMatch(name -> name.matches("[^,@\\s]([^,]*[^,\\s])?") && !name.contains("${"))) {
            losses.add(part.id() + ": the fields of its stream " + output.stream()
                    + " have names that a card cannot list.");
            names = List.of();
        }
        return new OutputStreamRow(
                output.stream(),
                new Schema(names.stream()
                        .map(name -> new Field(name, Type.OBJECT, true))
                        .toList()),
                output.direct());
    }

    private Wire wire(Subscription input) {
        String from = requireNonNull(ids.get(input.wire().from().component()));
        String to = requireNonNull(ids.get(input.wire().to()));
        Grouping grouping;
        if (!input.partialKey().isEmpty()) {
            grouping = new Grouping(Grouping.Kind.PARTIAL_KEY, input.partialKey());
        } else if (input.custom().isPresent()) {
            grouping = Grouping.custom(className(
                    "The grouping from " + from + " to " + to, input.custom().get()));
        } else {
            grouping = new Grouping(
                    Grouping.Kind.valueOf(input.wire().grouping().kind().name()),
                    input.wire().grouping().fields());
        }
        return new Wire(from, input.wire().from().stream(), to, grouping);
    }

    /** A project is shared and committed, so nothing goes into it that may be a secret. */
    private Settings settings(String owner, Map<String, String> config) {
        Map<String, ConfigValue> values = new LinkedHashMap<>();
        config.forEach((key, json) -> {
            if (Passwords.isIn(key, json)) {
                losses.add("The setting " + key + " of " + owner + " may hold a secret, and is left out.");
                return;
            }
            try {
                values.put(key, ConfigText.parse(json));
            } catch (FormatException e) {
                losses.add("The setting " + key + " of " + owner + " cannot be kept: " + e.getMessage());
            }
        });
        return new Settings(values);
    }
}
