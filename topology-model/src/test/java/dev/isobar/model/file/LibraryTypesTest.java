package dev.isobar.model.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.GroupEdits;
import dev.isobar.model.edit.GroupSaving;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryTypesTest {
    private static final String DECLARATIONS = """
            api: 1
            name: Acme
            components:
              orders:
                kind: source
                class: acme.Orders
                name: Orders
                summary: Reads orders
                positions: none
                format: true
                properties:
                  region: {type: text, label: Region, default: eu, pattern: '(.*a){30}|[a-z]{2}', expected: two letters}
                  token: {type: secret, label: Token}
                  batch: {type: whole-number, label: Batch, min: 1, max: 100}
                output: [format, {name: shop, type: "string?"}]
              best:
                kind: keyed-step
                class: acme.Best
                name: Best
                summary: Keeps the best
                properties:
                  field: {type: input-field, label: Field, accepts: [decimal, long], state: true}
                  as: {type: field-name, label: As}
                output: [{fields-of: key}, {named-by: as, type-of: field}]
                streams: {worse: [input]}
              archive:
                kind: sink
                class: acme.Archive
                name: Archive
                summary: Stores rows
                properties:
                  url: {type: address, label: URL}
                  mirror: {type: address, label: Mirror}
            """;

    private static final String DRAWING = """
            isobar: 1

            components:
              in:
                type: acme.orders
                properties:
                  region: ""
                  token: "${secret:acme}"
                  batch: 10
                  fields:
                    - {name: sku, type: string}
                    - {name: price, type: decimal, optional: true}
              best:
                type: acme.best
                lasting-id: first
                inputs:
                  - {from: in, grouping: fields, fields: [sku]}
                properties:
                  key: [sku]
                  field: price
                  as: highest
              out:
                type: acme.archive
                inputs:
                  - {from: best, stream: worse, grouping: shuffle}
                properties:
                  url: "http://localhost:1"

            layout:
            """;

    private static Catalog catalog(String declarations) throws FormatException {
        return Catalog.with(
                LibraryReader.read(Path.of("acme.yaml"), "acme", declarations, name -> name.startsWith("acme.")),
                List.of());
    }

    private static Topology read(String drawing) throws FormatException {
        return TopologyFile.parse(Path.of("shop.topology.yaml"), drawing).topology();
    }

    private static CheckedTopology check(Topology topology) {
        return Checker.check(topology, Bindings.defaults(Path.of("")));
    }

    private static CheckedTopology check(String drawing) throws FormatException {
        return check(LibraryCards.typed(read(drawing), catalog(DECLARATIONS)));
    }

    @Test
    void aLibrarysCardKeepsItsTypeAndStateInASavedGroup() throws FormatException {
        Topology grouped =
                GroupEdits.group("eu", Set.of("best")).apply(LibraryCards.typed(read(DRAWING), catalog(DECLARATIONS)));
        Topology saved =
                new GroupSaving(grouped, "eu").save("top", List.of()).edit().apply(grouped);

        Topology reread = LibraryCards.typed(read(TopologyFile.spell(saved)), catalog(DECLARATIONS));

        assertThat(check(reread).problems()).hasSameSizeAs(check(grouped).problems());
        assertThat(reread.wires()).extracting(Wire::id).contains(new Wire.Id("eu.best", "worse", "out"));
        assertThat(reread.component("eu.best").orElseThrow().type().about().name())
                .isEqualTo("Best");
        assertThat(reread.component("eu.best").orElseThrow().lastingId()).isEqualTo("first");
    }

    @Test
    void theRulesGiveEachStreamItsFields() throws FormatException {
        CheckedTopology checked = check(DRAWING);
        CheckedComponent best = checked.component("best").orElseThrow();
        assertThat(checked.problems()).isEmpty();
        assertThat(best.output("default").orElseThrow()).hasToString("sku: string, highest: decimal?");
        assertThat(best.output("worse").orElseThrow()).hasToString("sku: string, price: decimal?, shop: string?");
        assertThat(checked.secrets()).containsExactly("acme");
        assertThat(best.type()
                        .signature(best.input().orElseThrow(), best.values())
                        .settings()
                        .get("property field")
                        .text())
                .isEqualTo("price");
    }

    @Test
    void aDrawingSavesTheSameWithItsLibraryAndWithout() throws FormatException {
        Topology unread = read(DRAWING);
        Topology typed = LibraryCards.typed(unread, catalog(DECLARATIONS));
        Topology removed = LibraryCards.typed(typed, Catalog.BUILT_IN);
        assertThat(List.of(unread, typed, removed)).map(TopologyFile::spell).containsOnly(DRAWING);
        assertThat(LibraryCards.typed(removed, catalog(DECLARATIONS))).isEqualTo(typed);
        assertThat(check(unread).problems())
                .map(problem -> problem.sentence().replaceFirst(" Add the library that declares it.*", ""))
                .containsExactly(
                        "in: The type acme.orders is missing.",
                        "best: The type acme.best is missing.",
                        "out: The type acme.archive is missing.");
    }

    @Test
    void aPropertyThatTheLibraryNoLongerHasIsKeptAndNamed() throws FormatException {
        Topology typed = LibraryCards.typed(read(DRAWING), catalog(DECLARATIONS.replace("batch:", "size:")));
        assertThat(TopologyFile.spell(typed)).isEqualTo(DRAWING);
        assertThat(check(typed).problems())
                .singleElement()
                .extracting(Problem::sentence)
                .asString()
                .startsWith(
                        "in: Its properties do not fit acme.orders as the library declares it. Unknown key \"batch\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            region: ""      | region: europe | in: "Region" must be two letters
            region: ""      | region: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa! | in: "Region" cannot be checked
            batch: 10       | batch: 101     | in: "Batch" must be from 1 to 100
            ${secret:acme}  | hunter2        | in: "Token" must be written ${secret:name}
            field: price    | field: sku     | best: "Field" needs a decimal or long, and sku is a string
            as: highest     | as: sku        | best: It would emit two fields named sku
            acme.archive    | acme.archiv    | out: The type acme.archiv is missing. Did you mean acme.archive?
            """)
    void theDeclaredChecksFindAFault(String right, String wrong, String problem) throws FormatException {
        assertThat(check(DRAWING.replace(right, wrong)).problems())
                .singleElement()
                .extracting(Problem::sentence)
                .asString()
                .startsWith(problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            url: "http://localhost:1"    |
            url: "http://shop.invalid"   | http://shop.invalid
            mirror: "${secret:mirror}"   | ${secret:mirror}
            url: ""                      | wherever acme.archive writes
            """)
    void aSinkIsRemoteUnlessItsAddressesAreOnThisMachine(String address, String target) throws FormatException {
        CheckedComponent sink = check(DRAWING.replace("url: \"http://localhost:1\"", address))
                .component("out")
                .orElseThrow();
        assertThat(sink.type().remoteTarget(sink.values()).orElse(null)).isEqualTo(target);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api: 1             | api: 99                 | 1: It needs version 99 of Isobar's API
            kind: source       | kind: spout             | 5: Unknown kind "spout"
            class: acme.Orders | class: acme.X();exit(1) | 6: Expected the name of a top-level class
            class: acme.Orders | class: other.Orders     | 6: The jar has no class other.Orders
            positions: none    | ordered: true           | 9: Unknown key "ordered"
            region:            | format:                 | 12: The card has a property format already
            region:            | Region Name:            | 12: A key needs up to 30 small letters
            (.*a){30}          | (                       | 12: This is not a regular expression
            label: Token       | label: T, default: abc  | 13: Unknown key "default"
            string?            | text                    | 15: "text" is not a type
            fields-of: key     | fields-of: as           | 24: The property as is of the type field-name
            worse:             | errors:                 | 25: The stream errors is Isobar's
            """)
    void aMalformedDeclarationNamesItsLineAndCause(String right, String wrong, String message) {
        assertThatThrownBy(() -> catalog(DECLARATIONS.replace(right, wrong)))
                .hasMessageStartingWith("acme.yaml:" + message);
    }
}
