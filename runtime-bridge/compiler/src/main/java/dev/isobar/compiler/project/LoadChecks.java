package dev.isobar.compiler.project;

import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.own.OwnClass.MismatchException;
import dev.isobar.model.Place;
import dev.isobar.model.Settings.Setting;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.WindowSpan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.Utils;

/** Compares the drawing with what the user's classes turned out to be when the topology was loaded. */
public record LoadChecks(CheckedTopology checked) {
    private static final Pattern COMPONENT = Pattern.compile("(?:Bolt|Spout) '(.*)' contains a non-serializable");
    private static final Pattern VALUE = Pattern.compile("NotSerializableException: (\\S+)");

    /** A step of the path that the JDK prints, from the value out to the component. */
    private static final Pattern FIELD = Pattern.compile("- field \\(class \"([^\"]+)\", name: \"([^\"]+)\"");

    /** Empty unless the loading JVM's output tells of a class that does not fit its card, or that cannot be serialized. */
    public List<Problem> inOutput(String output) {
        List<Problem> mismatches = checked.components().values().stream()
                .flatMap(card -> card.type().properties().stream()
                        .flatMap(property -> Pattern.compile(
                                        Pattern.quote(MismatchException.heading(card.id(), property.key())) + "(.*)")
                                .matcher(output)
                                .results()
                                .limit(1)
                                .map(found -> Problem.error(card.at(property), found.group(1)))))
                .toList();
        return mismatches.isEmpty() ? unserializable(output) : mismatches;
    }

    private List<Problem> unserializable(String output) {
        Matcher value = VALUE.matcher(output);
        if (!value.find()) {
            return List.of();
        }
        Optional<CheckedComponent> card =
                COMPONENT.matcher(output).results().findFirst().flatMap(found -> checked.component(found.group(1)));
        String field = FIELD.matcher(output.substring(value.end()))
                .results()
                .filter(step ->
                        !step.group(1).matches("(java|org\\.apache\\.storm\\.topology|dev\\.isobar\\.engine)\\..*"))
                .reduce((inner, outer) -> outer)
                .map(step -> "The field " + step.group(2) + " of " + step.group(1))
                .orElse("A field");
        boolean isSpout = card.filter(found -> found.role() == Role.SOURCE).isPresent();
        return List.of(Problem.error(
                card.<Place>map(found -> found.at(Recipe.CLASS)).orElse(new Place.Whole()),
                field + " holds a " + value.group(1)
                        + ", which is not serializable, so Storm cannot send it to a worker."
                        + " Make the field transient, and set it in " + (isSpout ? "open()" : "prepare()")));
    }

    /**
     * Compares the streams and windows of the loaded topology with the drawing. It only parses Thrift, so no user code
     * runs.
     */
    public List<Problem> inTopology(Path thrift) throws IOException {
        StormTopology topology = new StormTopology();
        try {
            new TDeserializer().deserialize(topology, Files.readAllBytes(thrift));
        } catch (TException e) {
            throw new IOException("Cannot read the loaded topology", e);
        }
        List<Problem> problems = new ArrayList<>();
        for (CheckedComponent card : checked.components().values()) {
            if (card.isRaw() && card.type().origin() == CodeOrigin.JAVA_CLASS) {
                ComponentCommon common = Utils.getComponentCommon(topology, card.id());
                List<OutputStreamRow> rows = OutputStreamRow.listed(card.type(), card.values());
                Property table = card.type().listedStreams().orElseThrow();
                IntStream.range(0, rows.size())
                        .forEach(row -> mismatch(card, rows.get(row), declaredByClass(common))
                                .ifPresent(fault -> problems.add(Problem.error(card.at(table, row), fault))));
                windowConflict(Utils.parseJson(common.get_json_conf()))
                        .ifPresent(fault -> problems.add(Problem.error(card.at(Recipe.CLASS), fault)));
            }
        }
        return problems;
    }

    /** The streams that the class declares, without the engine's own streams and record id field. */
    private static Map<String, StreamInfo> declaredByClass(ComponentCommon common) {
        Map<String, StreamInfo> streams = new HashMap<>(common.get_streams());
        streams.keySet().removeIf(stream -> !Streams.carriesRows(stream));
        streams.values().forEach(stream -> stream.get_output_fields().remove(StreamNames.ORIGIN_FIELD));
        return streams;
    }

    private Optional<String> mismatch(CheckedComponent card, OutputStreamRow drawn, Map<String, StreamInfo> declared) {
        List<Wire> wires = checked.topology().wires().stream()
                .filter(wire -> wire.from().equals(card.id()) && wire.stream().equals(drawn.name()))
                .toList();
        List<String> fields = drawn.schema().names();
        StreamInfo stream = declared.get(drawn.name());
        if (stream == null) {
            return Optional.of("The class does not declare the stream " + drawn.name() + ". It declares "
                            + new TreeSet<>(declared.keySet()))
                    .filter(unused -> !fields.isEmpty() || !wires.isEmpty());
        }
        String declares = "The class declares the stream " + drawn.name();
        List<String> actual = stream.get_output_fields();
        boolean agree = fields.isEmpty()
                ? wires.stream()
                        .allMatch(wire -> actual.containsAll(wire.grouping().fields()))
                : fields.equals(actual);
        if (!agree) {
            return Optional.of(declares + " with the fields " + actual + ", and the drawing "
                    + (fields.isEmpty() ? "groups by another" : "has " + fields));
        }
        String directness =
                stream.is_direct() ? " direct, and the drawing does not" : " not direct, unlike the drawing";
        return stream.is_direct() == drawn.direct() ? Optional.empty() : Optional.of(declares + directness);
    }

    /** For a window that the class, or a setter, has set up. Storm's own slide is one tuple. */
    private Optional<String> windowConflict(Map<String, Object> config) {
        WindowSpan slide = span(
                        config,
                        Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_COUNT,
                        Config.TOPOLOGY_BOLTS_SLIDING_INTERVAL_DURATION_MS)
                .orElse(new WindowSpan(1, false));
        return span(config, Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT, Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS)
                .flatMap(length -> WindowSpan.conflict(
                        length,
                        slide,
                        checked.config().get(Setting.MESSAGE_TIMEOUT),
                        checked.config().get(Setting.MAX_PENDING)));
    }

    private static Optional<WindowSpan> span(Map<String, Object> config, String count, String millis) {
        boolean isTime = !config.containsKey(count);
        return config.get(isTime ? millis : count) instanceof Number amount
                ? Optional.of(new WindowSpan(amount.intValue(), isTime))
                : Optional.empty();
    }
}
