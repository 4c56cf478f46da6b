package dev.isobar.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.compiler.expression.ExpressionResult;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.Position;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.sink.LogSinkType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.file.Project;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import net.jqwik.api.ForAll;
import net.jqwik.api.constraints.StringLength;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopologyCompilerTest {
    private static final Path SAMPLE = Path.of("../../samples/flight-delays");
    private static final List<Path> CLASS_PATH = Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .map(Path::of)
            .toList();

    /** As on a worker, which has none of the components or their libraries. */
    static final List<Path> STORM = CLASS_PATH.stream()
            .filter(path -> !path.toString()
                    .matches(".*(classes|isobar-|jackson-|commons-|h2-|postgresql-|jedis-|kafka-)[^/\\\\]*"))
            .toList();

    private final Expressions expressions = new Expressions();
    private final TopologyCompiler compiler = new TopologyCompiler(expressions, ProjectCode.ofThisUser(STORM));

    @TempDir
    Path folder;

    private CheckedTopology sample(Edit... edits) throws IOException {
        Topology topology =
                TopologyFile.read(Project.at(SAMPLE).main().orElseThrow()).topology();
        for (Edit edit : edits) {
            topology = edit.apply(topology);
        }
        return new Verifier(expressions).verify(topology, Bindings.defaults(SAMPLE), WorkerLocation.HERE);
    }

    private static List<String> entries(Build build) throws IOException {
        try (ZipFile jar = new ZipFile(build.jar().toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }

    @Test
    void theSampleBecomesAJarWithOnlyWhatItUses() throws Exception {
        List<TopologyCompiler.Stage> stages = new ArrayList<>();
        Build build = compiler.build(sample(), WorkerLocation.HERE, folder, stages::add);

        assertThat(stages).containsExactly(TopologyCompiler.Stage.values());
        assertThat(entries(build))
                .contains(
                        "topologies/FlightDelaysTopology.class",
                        "dev/isobar/components/count/RunningCount.class",
                        "org/apache/commons/csv/CSVFormat.class")
                .noneMatch(entry ->
                        entry.matches("org/apache/storm/.*|defaults.yaml|input/.*|.*/(LogSink|Compute).class"));
        StormTopology topology = Utils.thriftDeserialize(StormTopology.class, Files.readAllBytes(build.topology()));
        assertThat(topology.get_bolts().get("count").get_common().get_parallelism_hint())
                .isEqualTo(3);
        assertThat(topology.get_bolts()
                        .get("count")
                        .get_common()
                        .get_inputs()
                        .get(new GlobalStreamId("late", "default"))
                        .is_set_custom_serialized())
                .isTrue();
        assertThat(Manifest.parse(new ObjectMapper()
                                .readTree(build.config())
                                .path(Manifest.KEY)
                                .asText())
                        .orElseThrow()
                        .cards())
                .extracting(Manifest.Card::name)
                .containsExactly("flights", "count", "output");
        assertThat(Utils.parseJson(build.config())).containsEntry("topology.max.spout.pending", 1000);
        Position drawn = sample().topology().positions().get("late");
        assertThat(Plan.parse((String) Utils.parseJson(build.config()).get("isobar.plan"))
                        .orElseThrow()
                        .cards())
                .contains(new Plan.Card("late", "late", "filter", new Plan.Position(drawn.x(), drawn.y()), null));
    }

    @Test
    void everyTypeAndGroupingBuildsForOtherMachines() throws Exception {
        List<Edit> edits = new ArrayList<>();
        for (Grouping.Kind kind : EnumSet.range(Grouping.Kind.SHUFFLE, Grouping.Kind.NONE)) {
            Wire.Id wire = new Wire.Id("late", "errors", kind.word());
            edits.add(Edits.add(Component.of(kind.word(), LogSinkType.TYPE), new Position(0, 0))
                    .then(Edits.connect(wire))
                    .then(Edits.setGrouping(wire, new Grouping(kind, List.of("line")))));
        }
        edits.add(Edits.add(
                Component.of("more", ComputeType.TYPE)
                        .with(
                                ComputeType.FORMULAS,
                                new Value.Formulas(List.of(
                                        new Value.Formula(Field.of("row", Type.TIMESTAMP), "Instant.now()"),
                                        new Value.Formula(
                                                new Field("List", Type.LONG, true),
                                                "row == row ? null :\n row.toEpochMilli()")))),
                new Position(0, 0)));
        edits.add(Edits.connect(new Wire.Id("late", "default", "more")));
        Map.of(
                        FileSourceType.RATE,
                        "1e3",
                        FileSourceType.LOOP,
                        "TRUE",
                        RecordFile.ENCODING,
                        "iso-8859-1",
                        RecordFile.DECIMAL_MARK,
                        "point",
                        RecordFile.DATE_ORDER,
                        "day-first")
                .forEach((property, text) -> edits.add(Edits.setProperty("flights", property, new Value.Text(text))));
        edits.add(Edits.setConfig(
                Optional.empty(),
                "my.key",
                Optional.of(ConfigText.parse("{a: [1, 5000000000, 1.5, true, null, '010']}"))));
        edits.add(Edits.setConfig(Optional.of("late"), Settings.CPU_PERCENT, Optional.of(new ConfigValue.Whole(25))));
        CheckedTopology checked = sample(edits.toArray(Edit[]::new));
        assertThat(checked.problems()).isEmpty();

        Build build = compiler.build(checked, WorkerLocation.ELSEWHERE, folder, stage -> {});
        assertThat(entries(build)).contains("input/flights.csv");
        assertThat(build.config())
                .contains("java.time.Instant", "\"my.key\":{\"a\":[1,5000000000,1.5,true,null,\"010\"]}");
        assertThat(Utils.thriftDeserialize(StormTopology.class, Files.readAllBytes(build.topology()))
                        .get_bolts()
                        .get("late")
                        .get_common()
                        .get_json_conf())
                .contains("\"topology.component.cpu.pcore.percent\":25");
        assertThat(compiler.generate(checked, WorkerLocation.ELSEWHERE).workerPaths())
                .singleElement()
                .asString()
                .endsWith("late-flights.jsonl");
    }

    @Test
    void namesStayText() throws Exception {
        String odd = "a\"); \\u000a */ größe $1 %s";
        Build build = compiler.build(
                sample(
                        Edits.rename("late", odd),
                        Edits.rename("count", "9"),
                        new Edit("Name", topology -> topology.withName("storm"))),
                WorkerLocation.HERE,
                folder,
                stage -> {});
        assertThat(Utils.thriftDeserialize(StormTopology.class, Files.readAllBytes(build.topology()))
                        .get_bolts())
                .containsKeys(odd, "9");
    }

    @net.jqwik.api.Property(seed = "3", tries = 25)
    void anyTextBecomesALiteralThatCompilesAndASafeName(@ForAll @StringLength(max = 30) String text) {
        Expression literal = new Expression(JavaText.literal(text + "\\u0022"), Schema.EMPTY, Type.STRING);
        assertThat(expressions.check(List.of(literal)).get(literal))
                .isEqualTo(new ExpressionResult.Valid(literal.source(), List.of(), Set.of()));
        assertThat(TopologyCompiler.stormName(text)).matches("[A-Za-z0-9_-]+");
    }

    @Test
    void anInterruptCancels() throws IOException {
        CheckedTopology checked = sample();
        assertThatThrownBy(() -> compiler.build(
                        checked,
                        WorkerLocation.HERE,
                        folder,
                        stage -> Thread.currentThread().interrupt()))
                .isInstanceOf(InterruptedException.class);
    }
}
