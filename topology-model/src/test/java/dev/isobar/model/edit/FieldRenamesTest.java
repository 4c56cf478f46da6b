package dev.isobar.model.edit;

import static dev.isobar.model.Drawings.add;
import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.text;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.shape.SelectType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FieldRenamesTest {
    private static final Edit ORIGIN_TO_AIRPORT = Edits.setProperty(
            "flights",
            FileSourceType.FIELDS,
            new Value.Fields(Schema.of(Field.of("delay", Type.LONG), Field.of("airport", Type.STRING))));

    private static Value formulas(String... namesAndExpressions) {
        return new Value.Formulas(IntStream.range(0, namesAndExpressions.length / 2)
                .mapToObj(i -> new Value.Formula(
                        Field.of(namesAndExpressions[2 * i], Type.STRING), namesAndExpressions[2 * i + 1]))
                .toList());
    }

    private static Value value(Topology topology, String id, Property property) {
        return topology.component(id).orElseThrow().value(property);
    }

    @Test
    void aRenamedFieldIsFollowedThroughExpressionsKeysAndGroupings() {
        Topology renamed = edited(
                flights(),
                text(
                        "late",
                        FilterType.CONDITION,
                        "origin.equals(\"origin\") && x.origin == origin() + origins + ${origin}"),
                Edits.setGrouping(wire("count", "output"), Grouping.fields(List.of("origin"))),
                ORIGIN_TO_AIRPORT);

        assertThat(value(renamed, "late", FilterType.CONDITION))
                .isEqualTo(new Value.Text("airport.equals(\"origin\") && x.origin == origin() + origins + ${origin}"));
        assertThat(value(renamed, "count", CountType.KEY)).isEqualTo(new Value.Names(List.of("airport")));
        assertThat(renamed.wires())
                .extracting(wire -> wire.grouping().label())
                .containsExactly("shuffle", "fields: airport", "fields: airport");
    }

    @Test
    void aRecordIsFollowedAndAMemberOfTheSameNameIsLeftAlone() {
        Topology renamed = edited(
                flights(),
                text(
                        "late",
                        FilterType.CONDITION,
                        "origin.origin == legs.get(0) . origin && f(leg -> leg.origin, origin.city)"),
                ORIGIN_TO_AIRPORT);

        assertThat(value(renamed, "late", FilterType.CONDITION))
                .isEqualTo(
                        new Value.Text("airport.origin == legs.get(0) . origin && f(leg -> leg.origin, airport.city)"));
    }

    @Test
    void itStopsWhereAFormulaDefinesTheOldNameAnew() {
        Topology drawn = edited(
                flights(),
                add("more", ComputeType.TYPE),
                Edits.connect(wire("flights", "more")),
                Edits.setProperty(
                        "more", ComputeType.FORMULAS, formulas("origin", "origin.trim()", "twice", "origin + origin")));
        assertThat(value(edited(drawn, ORIGIN_TO_AIRPORT), "more", ComputeType.FORMULAS))
                .isEqualTo(formulas("origin", "airport.trim()", "twice", "origin + origin"));
    }

    @Test
    void aRenamedFormulaIsFollowedByThoseBelowIt() {
        Topology drawn = edited(
                flights(),
                add("more", ComputeType.TYPE),
                Edits.setProperty("more", ComputeType.FORMULAS, formulas("a", "origin", "b", "a + a")),
                Edits.setProperty("more", ComputeType.FORMULAS, formulas("first", "origin", "b", "a + a")));
        assertThat(value(drawn, "more", ComputeType.FORMULAS))
                .isEqualTo(formulas("first", "origin", "b", "first + first"));
    }

    private static Topology parse(String components) throws IOException {
        return TopologyFile.parse(Path.of("t"), "isobar: 1\ncomponents:\n" + components.indent(2))
                .topology();
    }

    private static Edit order(String id, String customer) {
        return Edits.setProperty(
                "in",
                FileSourceType.FIELDS,
                new Value.Fields(Schema.of(Field.of(id, Type.STRING), Field.of("customer", customer))));
    }

    private static final String ORDERS = """
        in: {type: file-source, properties: {path: a.csv, fields: [{name: id, type: string}, {name: customer, type: 'record<land: string>'}]}}
        """;

    @Test
    void keysAndHeadersKeepTheirNamesAndRenamingBackLeavesNoTrace() throws IOException {
        Topology drawn = parse(ORDERS + """
        cache: {type: redis-sink, inputs: [{from: in}], properties: {key: '${id}:{id}'}}
        topic: {type: kafka-sink, inputs: [{from: in}], properties: {topic: t, headers: [{field: id}]}}
        table: {type: sql-sink, inputs: [{from: in}], properties: {table: t}}
        """);

        Topology renamed = order("number", "record<land: string>").apply(drawn);

        assertThat(TopologyFile.spell(renamed))
                .contains(
                        "{field: number, from: id}",
                        "${id}:{number}",
                        "{field: number, header: id}",
                        "{field: number, column: id}");
        assertThat(order("id", "record<land: string>").apply(renamed)).isEqualTo(drawn);
    }

    @Test
    void aMemberIsFollowedThroughExpressionsAndPaths() throws IOException {
        Topology renamed = order("id", "record<country: string>").apply(parse(ORDERS + """
        some: {type: filter, inputs: [{from: in}], properties: {condition: 'customer . land != x.customer.land + customer.lands'}}
        pick: {type: select, inputs: [{from: some}], properties: {fields: [{field: customer.land}]}}
        count: {type: count, inputs: [{from: pick}], properties: {key: [land]}}
        """));

        assertThat(TopologyFile.spell(renamed))
                .contains(
                        "{field: customer.country, from: land}",
                        "customer.country != x.customer.land + customer.lands",
                        "{field: customer.country}",
                        "key: [country]");
    }

    @Test
    void aNameThatSelectChoosesIsTheSinksColumn() throws IOException {
        Topology renamed = Edits.setProperty(
                        "pick", SelectType.FIELDS, new Value.Rows(List.of(Map.of("field", "id", "as", "number"))))
                .apply(parse(ORDERS + """
        pick: {type: select, inputs: [{from: in}], properties: {fields: [{field: id}]}}
        table: {type: sql-sink, inputs: [{from: pick}], properties: {table: t, key: [id]}}
        """));

        assertThat(TopologyFile.spell(renamed)).contains("key: [number]").doesNotContain("column");
    }

    @Test
    void aHeaderAndAGeneratedTextStayTheSame() throws IOException {
        Topology drawn = parse("""
        topic: {type: kafka-source, properties: {metadata: [{field: trace, from: header}]}}
        made: {type: generator, properties: {fields: [{name: n, kind: sequence}, {name: t, kind: text, values: 'no {n}'}]}}
        """);
        for (Component card : drawn.components()) {
            Property table = card.setByUser().iterator().next();
            Value renamed = ((Value.Rows) card.value(table))
                    .changing(row -> row.replaceAll((key, text) -> text.matches("trace|n") ? "other" : text));
            drawn = Edits.setProperty(card.id(), table, renamed).apply(drawn);
        }

        assertThat(TopologyFile.spell(drawn)).contains("{field: other, from: header, header: trace}", "no {other}");
    }

    @Test
    void aNameThatALaterCardHasIsRefused() throws IOException {
        CheckedTopology checked = Checker.check(parse(ORDERS + """
        more: {type: compute, inputs: [{from: in}], properties: {fields: [{name: a, type: string, expression: '""'}, {name: b, type: string, expression: id}]}}
        """), Bindings.defaults(Path.of("")));

        assertThat(FieldRenames.obstacle(
                        checked,
                        checked.component("in").orElseThrow(),
                        FileSourceType.FIELDS,
                        value(
                                order("a", "record<land: string>").apply(checked.topology()),
                                "in",
                                FileSourceType.FIELDS)))
                .contains("more has a field named a already");
    }

    @Test
    void aRenameThatStartsOrEndsReplacingAnInputFieldIsRefused() throws IOException {
        CheckedTopology checked = Checker.check(parse(ORDERS + """
                more: {type: compute, inputs: [{from: in}], properties: {fields: [{name: id, type: string, expression: id.trim()}, {name: b, type: string, expression: id}]}}
                log: {type: log-sink, inputs: [{from: more}]}
                """), Bindings.defaults(Path.of("")));
        Function<Value, Optional<String>> obstacle = value ->
                FieldRenames.obstacle(checked, checked.component("more").orElseThrow(), ComputeType.FORMULAS, value);

        assertThat(obstacle.apply(formulas("trimmed", "id.trim()", "b", "id")).orElseThrow())
                .contains("replaces the input's id");
        assertThat(obstacle.apply(formulas("id", "id.trim()", "customer", "id")).orElseThrow())
                .contains("would replace the input's customer");
        assertThat(obstacle.apply(formulas("id", "id.trim()", "c", "id"))).isEmpty();
    }
}
