package dev.isobar.model.edit;

import static dev.isobar.model.Drawings.add;
import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.text;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import java.util.List;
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
}
