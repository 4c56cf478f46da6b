package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.compiler.ShippedDrawing;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.compiler.preview.SavedTest;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.GroupSaving;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
import dev.isobar.model.layout.CardSize;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.Previews;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A topology with two uses of a saved group, beside the same cards drawn by hand. */
class UsesTest {
    private static final String SOURCE = """
            isobar: 1
            parameters: {most: 5}
            components:
              in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}, {name: k, type: string}]}}
            """;

    @TempDir
    Path project;

    private Path used;

    @BeforeEach
    void write() throws IOException {
        Files.writeString(project.resolve("in.csv"), "n,k\n1,a\n3,a\n6,b\n7,a\n9,b\n");
        Files.writeString(project.resolve("tally.group.yaml"), """
                isobar: 1
                parameters: {limit: 2}
                components:
                  input: {type: group-input}
                  big: {type: filter, inputs: [{from: input}], properties: {condition: "n > ${limit}"}}
                  count: {type: count, inputs: [{from: big, grouping: fields, fields: [k]}], properties: {key: [k]}}
                  output: {type: group-output, inputs: [{from: count}]}
                """);
        used = Files.writeString(project.resolve("used.topology.yaml"), SOURCE + """
                  low: {saved-group: tally, inputs: [{from: in}]}
                  high: {saved-group: tally, inputs: [{from: in}], parameters: {limit: "${most}"}}
                  out: {type: log-sink, inputs: [{from: low}, {from: high}]}
                """);
    }

    private List<String> emitted(Preview preview, String card) {
        return preview.on(card, "default").orElseThrow().stream()
                .map(tuple -> tuple.text("k") + tuple.text("count"))
                .toList();
    }

    @Test
    void twoUsesGiveTheTuplesOfTheSameCardsDrawnByHand() throws Exception {
        Path byHand = Files.writeString(project.resolve("by-hand.topology.yaml"), SOURCE + """
                  a: {type: filter, inputs: [{from: in}], properties: {condition: "n > 2"}}
                  b: {type: count, inputs: [{from: a, grouping: fields, fields: [k]}], properties: {key: [k]}}
                  c: {type: filter, inputs: [{from: in}], properties: {condition: "n > 5"}}
                  d: {type: count, inputs: [{from: c, grouping: fields, fields: [k]}], properties: {key: [k]}}
                  out: {type: log-sink, inputs: [{from: b}, {from: d}]}
                """);
        Previews previews = new Previews(new DrawingBuilder(), ProjectSecrets.ofThisUser());

        Preview uses = previews.run(TopologyFile.read(used).topology(), Bindings.defaults(project), Map.of());
        Preview cards = previews.run(TopologyFile.read(byHand).topology(), Bindings.defaults(project), Map.of());

        assertThat(emitted(uses, "low.count")).isEqualTo(emitted(cards, "b")).containsExactly("a1", "b1", "a2", "b2");
        assertThat(emitted(uses, "high.count")).isEqualTo(emitted(cards, "d")).containsExactly("b1", "a1", "b2");
    }

    @Test
    void aJarCarriesTheSavedGroupsOfItsDrawing(@TempDir Path elsewhere) throws Exception {
        DrawingBuilder builder = new DrawingBuilder();
        Topology drawing = Edits.layOutUnplaced(CardSize.LAYOUT)
                .apply(TopologyFile.read(used).topology());
        Path jar = builder.pack(
                builder.approve(drawing, Bindings.defaults(project), WorkerLocation.HERE),
                WorkerLocation.HERE,
                elsewhere);

        assertThat(ShippedDrawing.in(jar, "used")).hasValue(drawing);
    }

    @Test
    void stateAndSavedTestsFollowCardsIntoASavedGroupAndThroughARenameOfItsUse() throws Exception {
        Topology byHand = TopologyFile.parse(used, SOURCE + """
                  count: {type: count, inputs: [{from: in, grouping: fields, fields: [k]}], properties: {key: [k]}}
                  a: {type: log-sink, inputs: [{from: count}]}
                  b: {type: log-sink, inputs: [{from: count}]}
                groups:
                  eu: {cards: [count, a, b]}
                """).topology();
        Topology saved =
                new GroupSaving(byHand, "eu").save("logged", List.of()).edit().apply(byHand);
        TopologyFile.write(Edits.rename("eu", "us").apply(saved), used);
        CheckedTopology renamed = Checker.check(TopologyFile.read(used).topology(), Bindings.defaults(project));
        SavedTest test = new SavedTest(
                Map.of(),
                List.of(
                        new SavedTest.Output("a", Optional.empty(), List.of()),
                        new SavedTest.Output("eu.b", Optional.empty(), List.of())));

        assertThat(new DrawingBuilder().generate(renamed, WorkerLocation.HERE).text())
                .contains("new Manifest.Card(\"us.count\", \"count\", ");
        assertThat(test.followingRenames(renamed).outputs())
                .extracting(SavedTest.Output::component)
                .containsExactly("us.a", "us.b");
    }

    @Test
    void aSavedTestStaysWithTheFirstUseOfItsCardsWhenASecondIsAdded() throws Exception {
        Topology byHand = TopologyFile.parse(used, SOURCE + """
                  a: {type: file-sink, lasting-id: file-sink, inputs: [{from: in}], properties: {path: a.jsonl}}
                groups:
                  eu: {cards: [a]}
                """).topology();
        GroupSaving.Result saved = new GroupSaving(byHand, "eu").save("written", List.of());
        Topology twice = Uses.settled(saved.edit()
                .then(Edits.add(Use.cardOf(saved.saved()), new Position(0, 0)))
                .apply(byHand));
        CheckedTopology checked = Checker.check(twice, Bindings.defaults(project));
        SavedTest test = new SavedTest(Map.of(), List.of(new SavedTest.Output("a", Optional.empty(), List.of())));

        assertThat(checked.components()).containsKeys("eu.a", "written.a");
        assertThat(test.followingRenames(checked).outputs())
                .extracting(SavedTest.Output::component)
                .containsExactly("eu.a");
    }

    @Test
    void aSavedTestsInputFollowsTheRenamedFieldsOfItsSource() throws Exception {
        Topology renamed = TopologyFile.parse(used, """
                isobar: 1
                components:
                  in:
                    type: file-source
                    properties:
                      path: in.jsonl
                      fields: [{name: id, type: long}, {name: lines, type: "list<record<each: decimal>>"}]
                      read-from: [{field: lines, from: items}, {field: lines.each, from: price}]
                """).topology();
        SavedTest test = new SavedTest(
                Map.of("in", PreviewTuple.parse("{\"id\": 1, \"items\": [{\"price\": 1.50}]}")), List.of());

        assertThat(test.followingRenames(Checker.check(renamed, Bindings.defaults(project)))
                        .inputs())
                .isEqualTo(Map.of("in", PreviewTuple.parse("{\"id\": 1, \"lines\": [{\"each\": 1.50}]}")));
    }

    @Test
    void aSavedTestFollowsFieldsThatWereRenamedInPlaceAndGuessesNoOthers() throws Exception {
        Topology renamed = TopologyFile.parse(used, """
                isobar: 1
                components:
                  in:
                    type: file-source
                    properties:
                      path: in.jsonl
                      fields:
                        - {name: id, type: long}
                        - {name: market, type: string}
                        - {name: lines, type: "list<record<each: decimal>>"}
                  sum:
                    type: compute
                    inputs: [{from: in}]
                    properties: {fields: [{name: now, type: timestamp, expression: 'Instant.now()'}, {name: twice, type: long, expression: id * 2}]}
                  out: {type: log-sink, inputs: [{from: sum}]}
                """).topology();
        CheckedTopology checked = Checker.check(renamed, Bindings.defaults(project));
        String before = "{'id': 1, 'country': 'DE', 'items': [{'price': 1.50}]";
        String after = "{'id': 1, 'market': 'DE', 'lines': [{'each': 1.50}]";

        assertThat(testOf(before + "}", before + ", 'double': 2}").followingRenames(checked))
                .isEqualTo(testOf(after + "}", after + ", 'twice': 2}"));
        SavedTest unclear = testOf(after + "}", "{'id': 1, 'text': 'market or now'}");
        assertThat(unclear.followingRenames(checked)).isEqualTo(unclear);
        SavedTest ofAnotherType = testOf(after + "}", after + ", 'paid': true}");
        assertThat(ofAnotherType.followingRenames(checked)).isEqualTo(ofAnotherType);
    }

    private static SavedTest testOf(String input, String output) throws IOException {
        return new SavedTest(
                Map.of("in", PreviewTuple.parse(input.replace('\'', '"'))),
                List.of(new SavedTest.Output("out", Optional.empty(), PreviewTuple.parse(output.replace('\'', '"')))));
    }

    @Test
    void aSavedGroupDoesNotRunByItself() throws IOException {
        Topology group = TopologyFile.read(project.resolve("tally.group.yaml")).topology();

        assertThatThrownBy(() -> new DrawingBuilder().approve(group, Bindings.defaults(project), WorkerLocation.HERE))
                .isInstanceOfSatisfying(
                        WorkflowException.HasProblems.class,
                        refusal -> assertThat(refusal.problems())
                                .extracting(Problem::message)
                                .containsExactly(GroupEdge.DOES_NOT_RUN));
    }
}
