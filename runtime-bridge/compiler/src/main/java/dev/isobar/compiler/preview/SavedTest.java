package dev.isobar.compiler.preview;

import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An input of a topology with the outputs that it must give, as kept in {@code tests/TOPOLOGY/NAME.json}.
 *
 * @param inputs by source
 */
public record SavedTest(Map<String, List<PreviewTuple>> inputs, List<Output> outputs) {
    private static final Pattern TIME = Pattern.compile("\"(\\d{4}-\\d\\d-\\d\\d(T[-+:.\\dZ]+)?)\"");

    /** What must reach a sink or, with a stream, what a component must emit there. Fields that no tuple lists are not compared. */
    public record Output(String component, Optional<String> stream, List<PreviewTuple> tuples) {
        private Optional<List<PreviewTuple>> in(Preview preview, CheckedTopology topology) {
            Optional<CheckedComponent> card = topology.component(component);
            if (stream.isEmpty()) {
                return card.flatMap(preview::into);
            }
            // A sink does not run, and so rejects nothing.
            return card.filter(found -> Preview.isSink(found.component())).isPresent()
                    ? Optional.of(List.of())
                    : preview.on(component, stream.get());
        }

        private boolean isGoneFrom(CheckedTopology topology) {
            return topology.component(component)
                    .filter(card ->
                            stream.map(card.component().streams()::contains).orElse(true))
                    .isEmpty();
        }

        private Optional<Schema> schemaIn(CheckedTopology topology) {
            return topology.component(component)
                    .flatMap(card -> stream.isEmpty() ? card.input() : card.output(stream.get()));
        }

        private boolean isOfErrors() {
            return stream.equals(Optional.of(ComponentType.ERRORS_STREAM));
        }

        private Output with(List<PreviewTuple> others) {
            return new Output(component, stream, others);
        }

        private boolean isAt(Output other) {
            return component.equals(other.component) && stream.equals(other.stream);
        }
    }

    /** Where the tests of a topology or a saved group are. The two can have one name. */
    public static Path folderOf(Path drawing) {
        return drawing.resolveSibling("tests")
                .resolve(TopologyFile.nameOf(drawing) + (SavedGroups.isOne(drawing) ? ".group" : ""));
    }

    /** What each source emitted in a preview. */
    public static Map<String, List<PreviewTuple>> inputsOf(Preview preview, CheckedTopology topology) {
        Map<String, List<PreviewTuple>> inputs = new TreeMap<>();
        topology.components().values().stream()
                .filter(card -> card.role() == Role.SOURCE || preview.given().contains(card.id()))
                .forEach(card -> preview.on(card.id(), ComponentType.DEFAULT_STREAM)
                        .ifPresent(tuples -> inputs.put(card.id(), tuples)));
        return inputs;
    }

    /**
     * Builds a test from two previews of these inputs. Leaves out fields that differ between them or hold the current
     * time.
     */
    public static SavedTest of(
            Map<String, List<PreviewTuple>> inputs,
            Preview first,
            Preview second,
            CheckedTopology topology,
            Instant now) {
        Steadiness steadiness = new Steadiness(inputs, first, second, topology, now);
        return new SavedTest(
                inputs,
                ends(topology).stream()
                        .map(steadiness::outputAt)
                        .filter(end -> !end.tuples().isEmpty() || !end.isOfErrors())
                        .toList());
    }

    /**
     * This test, expecting what two previews of its inputs gave. An output that still passes stays as it is, and the
     * others compare the fields that they did. Once a card or a field is gone, what the drawing has now takes its place.
     */
    public SavedTest accepting(Preview first, Preview second, CheckedTopology topology, Instant now) {
        Steadiness steadiness = new Steadiness(inputs, first, second, topology, now);
        List<Output> accepted = new ArrayList<>();
        boolean anyIsGone = false;
        for (Output output : outputs) {
            if (output.isGoneFrom(topology)) {
                anyIsGone = true;
            } else if (difference(output, first, topology).isEmpty()) {
                accepted.add(output);
            } else {
                Output found = steadiness.outputAt(output);
                Set<String> compared = fieldsIn(output.tuples());
                boolean hasThem =
                        !compared.isEmpty() && fieldsIn(found.tuples()).containsAll(compared);
                accepted.add(hasThem ? found.with(keeping(found.tuples(), compared)) : found);
            }
        }
        for (Output end : of(inputs, first, second, topology, now).outputs()) {
            if ((anyIsGone || end.isOfErrors()) && !lists(end)) {
                accepted.add(end);
            }
        }
        return new SavedTest(inputs, accepted);
    }

    /** Two previews of the same inputs, which tell the fields that a test can rely on. */
    private record Steadiness(
            Set<String> givenTimes, Preview first, Preview second, CheckedTopology topology, Instant now) {
        Steadiness(
                Map<String, List<PreviewTuple>> inputs,
                Preview first,
                Preview second,
                CheckedTopology topology,
                Instant now) {
            this(
                    inputs.values().stream()
                            .flatMap(List::stream)
                            .flatMap(tuple -> tuple.values().values().stream())
                            .flatMap(SavedTest::timesIn)
                            .collect(Collectors.toSet()),
                    first,
                    second,
                    topology,
                    now);
        }

        Output outputAt(Output end) {
            List<PreviewTuple> tuples = end.in(first, topology).orElse(List.of());
            List<PreviewTuple> again = end.in(second, topology).orElse(List.of());
            Set<String> steady = fieldsIn(tuples).stream()
                    .filter(field -> column(tuples, field).equals(column(again, field)))
                    .filter(field -> tuples.stream()
                            .flatMap(tuple -> timesIn(tuple.values().getOrDefault(field, "")))
                            .noneMatch(time -> !givenTimes.contains(time) && isNear(now, time)))
                    .collect(Collectors.toSet());
            return end.with(keeping(tuples, steady));
        }
    }

    /**
     * This test under the names that its cards and their fields have now. A card that is gone is found by its lasting id, by its
     * name within a use, or else by being the only source, or the only end of the drawing, that the test does not know.
     */
    public SavedTest followingRenames(CheckedTopology topology) {
        List<String> sources = topology.components().values().stream()
                .filter(CheckedComponent::isSource)
                .map(CheckedComponent::id)
                .toList();
        Map<String, String> newInputs = newNames(inputs.keySet(), sources, topology);
        UnaryOperator<String> inputName = name -> newInputs.getOrDefault(name, name);
        Map<String, String> newOutputs = newNames(
                outputs.stream().map(Output::component).map(inputName).collect(Collectors.toSet()),
                ends(topology).stream()
                        .filter(end -> !end.isOfErrors()
                                && outputs.stream()
                                        .anyMatch(output -> output.isGoneFrom(topology)
                                                && output.stream().equals(end.stream())))
                        .map(Output::component)
                        .distinct()
                        .toList(),
                topology);
        Map<String, List<PreviewTuple>> renamed = new TreeMap<>();
        inputs.forEach((name, tuples) -> {
            Map<String, String> fields = topology.component(inputName.apply(name))
                    .map(SavedTest::newFieldNames)
                    .orElse(Map.of());
            renamed.put(
                    inputName.apply(name),
                    FieldAlignment.renamed(
                            fields.isEmpty()
                                    ? tuples
                                    : tuples.stream()
                                            .map(tuple -> tuple.renaming(fields))
                                            .toList(),
                            topology.component(inputName.apply(name))
                                    .flatMap(card -> card.output(ComponentType.DEFAULT_STREAM))));
        });
        return new SavedTest(
                renamed,
                outputs.stream()
                        .map(output -> new Output(
                                newOutputs.getOrDefault(output.component(), inputName.apply(output.component())),
                                output.stream(),
                                output.tuples()))
                        .map(output -> output.with(FieldAlignment.renamed(output.tuples(), output.schemaIn(topology))))
                        .toList());
    }

    /** A source's renamed field is still read from its old name, which is the one that an earlier test has. */
    private static Map<String, String> newFieldNames(CheckedComponent source) {
        Map<String, String> names = new HashMap<>();
        if (source.isSource() && source.type().properties().contains(FieldReading.SOURCES)) {
            for (Values row : source.values().rows(FieldReading.SOURCES)) {
                String path = row.text(FieldReading.FIELD);
                String name = FieldRename.nameIn(path);
                names.put(path.substring(0, path.length() - name.length()) + row.text(FieldReading.FROM), name);
            }
            source.output(ComponentType.DEFAULT_STREAM)
                    .ifPresent(schema -> FieldRename.pathsIn(schema.fields()).forEach(names::remove));
        }
        return names;
    }

    private static Map<String, String> newNames(Set<String> known, List<String> candidates, CheckedTopology topology) {
        Set<String> gone = new HashSet<>(known);
        gone.removeAll(topology.components().keySet());
        Map<String, String> names = new HashMap<>();
        for (CheckedComponent card : topology.components().values()) {
            if (!known.contains(card.id()) && gone.remove(card.component().lastingId())) {
                names.put(card.component().lastingId(), card.id());
            }
        }
        List<String> unknown = candidates.stream()
                .filter(id -> !known.contains(id) && !names.containsValue(id))
                .collect(Collectors.toCollection(ArrayList::new));
        Map<String, List<String>> namesakes = unknown.stream().collect(Collectors.groupingBy(SavedTest::withoutUse));
        gone.stream().collect(Collectors.groupingBy(SavedTest::withoutUse)).forEach((name, before) -> {
            List<String> all = namesakes.getOrDefault(name, List.of());
            // Of a saved group's uses, only the first has cards that keep the ids they had outside any use.
            List<String> now = all.size() > 1 && before.equals(List.of(name))
                    ? all.stream()
                            .filter(id -> topology.component(id)
                                    .map(card -> card.component().lastingId())
                                    .filter(lasting -> lasting.equals(withoutUse(lasting)))
                                    .isPresent())
                            .toList()
                    : all;
            if (before.size() == 1 && now.size() == 1) {
                names.put(before.get(0), now.get(0));
            }
        });
        gone.removeAll(names.keySet());
        unknown.removeAll(names.values());
        if (gone.size() == 1 && unknown.size() == 1) {
            names.put(gone.iterator().next(), unknown.get(0));
        }
        return names;
    }

    /** What stays of a card's name when its group is saved, or its use is renamed. */
    private static String withoutUse(String card) {
        return card.substring(card.lastIndexOf('.') + 1);
    }

    /** The inputs of sinks, and the streams that lead nowhere. */
    private static List<Output> ends(CheckedTopology topology) {
        Set<Preview.ComponentStream> wired = topology.topology().wires().stream()
                .map(wire -> new Preview.ComponentStream(wire.from(), wire.stream()))
                .collect(Collectors.toSet());
        return topology.components().values().stream()
                .flatMap(card -> Preview.isSink(card.component())
                        ? Stream.of(new Output(card.id(), Optional.empty(), List.of()))
                        : card.component().streams().stream()
                                .filter(stream -> !wired.contains(new Preview.ComponentStream(card.id(), stream)))
                                .map(stream -> new Output(card.id(), Optional.of(stream), List.of())))
                .toList();
    }

    /** The timestamps and dates in a value, also inside its lists and records. */
    private static Stream<String> timesIn(String json) {
        return TIME.matcher(json).results().map(time -> time.group(1));
    }

    private static boolean isNear(Instant now, String text) {
        try {
            Instant time = Instant.parse(text.contains("T") ? text : text + "T12:00:00Z");
            return Duration.between(now, time).abs().toDays() < 2;
        } catch (DateTimeException notATime) {
            return false;
        }
    }

    private static List<PreviewTuple> keeping(List<PreviewTuple> tuples, Set<String> fields) {
        return tuples.stream().map(tuple -> tuple.keeping(fields::contains)).toList();
    }

    private static List<String> column(List<PreviewTuple> tuples, String field) {
        return tuples.stream()
                .map(tuple -> tuple.values().getOrDefault(field, ""))
                .sorted()
                .toList();
    }

    private static Set<String> fieldsIn(List<PreviewTuple> tuples) {
        return tuples.stream()
                .flatMap(tuple -> tuple.values().keySet().stream())
                .collect(Collectors.toSet());
    }

    /** Why this test cannot run on the topology, if it cannot. A test never reads a real source. */
    public Optional<String> misfit(CheckedTopology topology) {
        Set<String> sources = topology.components().values().stream()
                .filter(card -> card.role() == Role.SOURCE)
                .map(CheckedComponent::id)
                .collect(Collectors.toCollection(TreeSet::new));
        return inputs.keySet().containsAll(sources)
                        && topology.components().keySet().containsAll(inputs.keySet())
                ? Optional.empty()
                : Optional.of("It has inputs for " + inputs.keySet() + ", and the topology's sources are " + sources);
    }

    /** The outputs in which a preview of the inputs differs. A rejected record that the test does not list is a difference. */
    public List<OutputDifference> differences(Preview preview, CheckedTopology topology) {
        return Stream.concat(outputs.stream(), ends(topology).stream().filter(end -> end.isOfErrors() && !lists(end)))
                .flatMap(output -> difference(output, preview, topology).stream())
                .toList();
    }

    private boolean lists(Output end) {
        return outputs.stream().anyMatch(end::isAt);
    }

    private static Optional<OutputDifference> difference(Output output, Preview preview, CheckedTopology topology) {
        Optional<List<TupleDifference>> tuples = output.in(preview, topology)
                .map(found -> output.tuples().isEmpty() ? found : keeping(found, fieldsIn(output.tuples())))
                .map(actual -> TupleDifference.between(output.tuples(), actual));
        return tuples.filter(List::isEmpty).isPresent()
                ? Optional.empty()
                : Optional.of(new OutputDifference(output.component(), output.stream(), tuples.orElse(List.of())));
    }
}
