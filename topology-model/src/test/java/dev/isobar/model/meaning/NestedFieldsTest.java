package dev.isobar.model.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.catalog.shape.SelectType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.FieldUses;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the checks say of Explode, of Select with members, and of figures of nested fields. */
class NestedFieldsTest {
    private static final String ORDERS = """
            orders: type: file-source, inputs: [], properties: {path: orders.jsonl, fields: [\
            {name: id, type: long}, {name: price, type: decimal}, {name: tags, type: 'list<string?>'}, \
            {name: customer, type: 'record<name: string, home: record<city: string>>', optional: true}, \
            {name: items, type: 'list<record<id: string, qty: long>>'}]}""";

    @TempDir
    Path folder;

    private Pipeline draw(String... cards) throws Exception {
        return Pipeline.of(
                folder, Stream.concat(Stream.of(ORDERS), Stream.of(cards)).toArray(String[]::new));
    }

    private Pipeline step(String type, String properties) throws Exception {
        return draw("step: type: " + type + ", properties: {" + properties + "}");
    }

    private static List<String> errors(Pipeline pipeline) {
        return Pipeline.check(pipeline.topology()).problems().stream()
                .filter(problem -> problem.isError())
                .map(problem -> problem.message())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explode   | field: items, prefix: item_, index: n                   | >>?, item_id: string, item_qty: long, n: long
            explode   | field: items, prefix: item_, index: n, keep-empty: true | >>?, item_id: string?, item_qty: long?, n: long?
            explode   | field: items, as: line                                  | >>?, line: record<id: string, qty: long>
            explode   | field: tags                                             | qty: long>>, item: string?
            select    | fields: [{field: customer.home.city}, {field: id}]      | city: string?, id: long
            aggregate | figures: [{name: m, function: mean, of: price}]         | m: decimal
            """)
    void theNewFieldsHaveTheirTypes(String type, String properties, String last) throws Exception {
        Pipeline pipeline = step(type, properties);

        assertThat(errors(pipeline)).isEmpty();
        assertThat(pipeline.card("step").output("default").orElseThrow().toString())
                .endsWith(last);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explode   | field: items                                  | already a field named id. Give the members of items a prefix
            explode   | field: items, prefix: 1st                     | "1stid" cannot name a field
            explode   | field: tags, as: price                        | already a field named price. Give the item another name
            explode   | field: tags, index: item                      | already a field named item. Give the index another name
            explode   | field: tags, prefix: x                        | each item stays whole
            explode   | field: id                                     | It needs a list, and id is a long
            select    | fields: [{field: customer.city}]              | There is no member customer.city. customer is a record<name
            select    | fields: [{field: buyer.name}]                 | There is no field buyer
            top       | by: tags                                      | A rank needs values with an order
            aggregate | figures: [{name: m, function: max, of: tags}] | A max needs values with an order
            """)
    void aMistakeIsNamed(String type, String properties, String message) throws Exception {
        assertThat(errors(step(type, properties))).singleElement().asString().contains(message);
    }

    @Test
    void aSinkKeyMustTellTheItemsOfAResultApart() throws Exception {
        String count = "count: type: count, properties: {key: [id, items]}";
        String explode = "lines: type: explode, properties: {field: items, prefix: item_, index: n, keep-list: true}";
        String sink = "sink: type: sql-sink, properties: {database: out, table: t, key: [id, items%s]}";

        assertThat(draw(count, explode, sink.formatted("")).problems())
                .anyMatch(problem -> problem.contains("The key lacks n,"));
        for (String more : List.of(", n", ", item_id")) {
            assertThat(draw(count, explode, sink.formatted(more)).problems())
                    .noneMatch(problem -> problem.contains("lacks"));
        }
    }

    @Test
    void aLiftedMemberFollowsARenameOfItsRecord() throws Exception {
        var select =
                step("select", "fields: [{field: customer.name}]").card("step").component();

        assertThat(new FieldUses("customer", "buyer").in(select).value(SelectType.FIELDS))
                .isEqualTo(new Value.Rows(List.of(Map.of("field", "buyer.name"))));
    }
}
