package dev.isobar.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.Note;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.sink.LogSinkType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.NoteEdits;
import dev.isobar.model.file.Project;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.fusion.Fusion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

/** What the checks pass, javac and Storm accept. */
class AnyTopologyTest {
    private static final Path SAMPLE = Path.of("../../samples/flight-delays");
    private static final List<String> SOURCES = List.of("flights", "late");

    private final Expressions expressions = new Expressions();
    private final Verifier verifier = new Verifier(expressions);

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<String> text = Arbitraries.oneOf(
                Arbitraries.strings().ofMaxLength(10),
                Arbitraries.strings().withChars("ab1 \"'\\#:-.,/*[]{}$%\n\töß").ofMaxLength(10),
                Arbitraries.of("\\u000a", "*/", "class", "builder", "config", "Config", "$1", "%s", "\"\"\"", "𝒳"));
        Arbitrary<String> id = Arbitraries.oneOf(text, text.map("a"::concat))
                .filter(name -> Component.faultInId(name).isEmpty());
        Arbitrary<String> field = Arbitraries.oneOf(
                        text.map(Field::nameFor), Arbitraries.of("row", "java", "String", "größe", "var", "record"))
                .filter(Field::isName);
        Arbitrary<String> source = Arbitraries.of(SOURCES);
        Arbitrary<Grouping> grouping = Arbitraries.of(EnumSet.range(Grouping.Kind.SHUFFLE, Grouping.Kind.NONE))
                .map(kind -> new Grouping(kind, List.of("origin")));
        Arbitrary<Component> bolt = Arbitraries.oneOf(
                id.map(name -> Component.of(name, LogSinkType.TYPE)),
                Combinators.combine(id, text)
                        .as((name, words) -> Component.of(name, FilterType.TYPE)
                                .with(FilterType.CONDITION, new Value.Text("origin == " + JavaText.literal(words)))),
                Combinators.combine(id, field, text)
                        .as((name, made, words) -> Component.of(name, ComputeType.TYPE)
                                .with(
                                        ComputeType.FORMULAS,
                                        new Value.Formulas(List.of(new Value.Formula(
                                                Field.of(made, Type.STRING), JavaText.literal(words) + " + delay"))))));
        return Arbitraries.<Edit>oneOf(
                        Combinators.combine(bolt, source, grouping).as(AnyTopologyTest::attach),
                        Combinators.combine(bolt, source, grouping).as(AnyTopologyTest::attach),
                        Combinators.combine(Arbitraries.of("late", "count", "output"), id)
                                .as(Edits::rename),
                        Combinators.combine(source.optional(), text, text)
                                .as((owner, key, words) ->
                                        Edits.setConfig(owner, "my." + key, Optional.of(new ConfigValue.Text(words)))),
                        text.map(name -> new Edit("Name", topology -> topology.withName(name))),
                        text.map(words -> NoteEdits.add(new Note(words, new Position(0, 0)))))
                .list()
                .ofMinSize(8)
                .ofMaxSize(16);
    }

    @Property(seed = "4", tries = 12, shrinking = ShrinkingMode.OFF, maxDiscardRatio = 1)
    void aTopologyWithoutProblemsCompilesAndPassesStormsValidation(@ForAll("edits") List<Edit> edits) throws Exception {
        CheckedTopology checked = sample(edits);
        Assume.that(checked.canRun());

        StormTopology built = build(checked);

        assertThat(StormCommon.allComponents(built))
                .containsKeys(checked.components().keySet().stream()
                        .map(Fusion.of(checked)::host)
                        .toArray(String[]::new));
    }

    @Test
    void theFootOfADiamondIsDeclaredOnceWithTwoInputs() throws Exception {
        Component early =
                Component.of("early", FilterType.TYPE).with(FilterType.CONDITION, new Value.Text("delay < 0"));

        StormTopology built = build(sample(List.of(
                attach(early, "flights", Grouping.SHUFFLE), Edits.connect(new Wire.Id("early", "default", "count")))));

        assertThat(built.get_bolts().get("count").get_common().get_inputs())
                .containsKeys(new GlobalStreamId("late", "default"), new GlobalStreamId("early", "default"));
        assertThat(built.get_bolts().keySet())
                .filteredOn(id -> id.startsWith("count"))
                .hasSize(1);
    }

    /** Does nothing where the source has been renamed. */
    private static Edit attach(Component bolt, String source, Grouping grouping) {
        Wire.Id wire = new Wire.Id(source, "default", bolt.id());
        Edit edit =
                Edits.add(bolt, new Position(0, 0)).then(Edits.connect(wire)).then(Edits.setGrouping(wire, grouping));
        return new Edit("Attach", topology -> topology.component(source).isPresent() ? edit.apply(topology) : topology);
    }

    private CheckedTopology sample(List<Edit> edits) throws IOException {
        Topology topology =
                TopologyFile.read(Project.at(SAMPLE).main().orElseThrow()).topology();
        return verifier.verify(
                edits.stream().reduce(Edit::then).orElseThrow().apply(topology),
                Bindings.defaults(SAMPLE),
                WorkerLocation.HERE);
    }

    private StormTopology build(CheckedTopology checked) throws Exception {
        Utils.validateTopologyName(TopologyCompiler.stormName(checked.topology().name()));
        return Generated.use(checked, expressions, (topology, classes) -> topology);
    }
}
