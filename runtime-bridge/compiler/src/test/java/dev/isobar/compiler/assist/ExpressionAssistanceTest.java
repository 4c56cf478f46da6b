package dev.isobar.compiler.assist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.model.Place;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionAssistanceTest {
    private static final CodeAssistant ASSISTANT =
            new CodeAssistant(new Expressions(), ProjectCode.ofThisUser(List.of()));
    private static final Schema SCOPE = Schema.of(
            Field.of("delay", Type.LONG),
            Field.of("origin", Type.STRING),
            Field.of("𠮷田", Type.STRING),
            Field.of("due", Type.DATE),
            Field.of("price", Type.DECIMAL),
            Field.of("customer", "record<country: string, address: record<city: string>?>"),
            Field.of("items", "list<record<sku: string, price: decimal>>"));

    private static SourceText expression(String text) {
        return new SourceText.OfExpression(
                text.replace("‸", ""),
                new Expression("", SCOPE, Type.BOOLEAN),
                Map.of("least", "15000000000", "home", "SFO"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            1 < del‸ # delay
            𠮷‸.isEmpty() # 𠮷田
            "😀" + customer.cou‸ # country
            customer.address.‸ > 0 # city
            customer.get‸ #
            items.get(0).price.sign‸ > 0 # signum()
            items.stream().filter(item -> item.sku.isEmpty()).map(line -> 2 * line.pr‸ # price
            items.stream().anyMatch(line -> lin‸) # line
            items.stream().map(item -> item.sku).findFirst().get().sk‸ #
            items.stream().map(item -> 2 * item.price).su‸ # sum()
            items.stream().map(item -> item.sku).filter(String::isB‸ # isBlank()
            (price * ${least}).sign‸ # signum()
            round(delay, 2).sign‸ # signum()
            1 + deci‸ # decimal(Object value)
            RoundingMode.HALF_E‸ # HALF_EVEN
            java.net.URLEnc‸ # URLEncoder
            due.getDOW‸ # getDayOfWeek()
            origin.substring(Math.abs(1)).trim().ends‸ # endsWith(String)
            delay > ${le‸ # least
            delay.‸ #
            delay > 1.‸ #
            origin == "de‸ #
            true // de‸ #
            """)
    void offersWhatFitsAtTheCaret(String text, String label) throws Exception {
        assertThat(ASSISTANT.completions(expression(text), text.indexOf('‸')))
                // Some JDKs keep the names of parameters.
                .map(found -> found.label().replace(" suffix", ""))
                .isEqualTo(Stream.ofNullable(label).toList());
    }

    @Test
    void aClassThatNeedsAnImportGetsItsPackage() throws Exception {
        assertThat(ASSISTANT.completions(expression("URLEnc"), 6).get(0).insert())
                .isEqualTo("java.net.URLEncoder");
        assertThat(ASSISTANT.completions(expression("LocalDat"), 8).get(0).insert())
                .isEqualTo("LocalDate");
        String text = "${least} > 0 && URI.create(origin).isAbsolute()";
        assertThat(TextEdit.apply(ASSISTANT.addImports(expression(text)).edits(), text))
                .isEqualTo("${least} > 0 && java.net.URI.create(origin).isAbsolute()");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            "😀😀".isEmpty() || «dleay» > 15 # cannot find symbol
            price * 2 > 1 && origin == ${home} && «orign».isEmpty() && price / 3 > ${least} # cannot find symbol
            price > 1 && «due < "tomorrow"» # must be a date
            delay > «${most}» # The parameter most has no value
            delay «>» # illegal start
            """)
    void marksAnErrorInTheTextAsItWasTyped(String marked, String message) throws Exception {
        assertThat(ASSISTANT.errors(expression(marked.replaceAll("[«»]", ""))))
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.range()).isEqualTo(new TextRange(marked.indexOf('«'), marked.indexOf('»') - 1));
                    assertThat(error.message()).contains(message);
                });
    }

    @Test
    void describesNamesAndCallsAsTheDrawingSpellsTheirTypes() throws Exception {
        SourceText text = expression("items.get(0).sku.length() > round(price * 2, ");

        assertThat(ASSISTANT.describe(text, 1)).contains("items: list<record<sku: string, price: decimal>>");
        assertThat(ASSISTANT.describe(text, 7).orElseThrow()).startsWith("record<sku: string, price: decimal> get(int");
        assertThat(ASSISTANT.signatures(text, text.text().length()))
                .map(signature -> signature.argument().in(signature.label()))
                .containsExactly("long places", "long places", "");
    }

    @Test
    void aDefinitionIsAFieldOrALambdasParameter() throws Exception {
        String text = "customer.country != ${home} && items.stream().anyMatch(item -> item.sku.isEmpty())";

        assertThat(ASSISTANT.definition(expression(text), text.indexOf("country")))
                .contains(new NameDefinition.OfField("customer"));
        assertThat(ASSISTANT.definition(expression(text), text.indexOf("item.sku")))
                .contains(new NameDefinition.Here(text.indexOf("item ->")));
        assertThat(ASSISTANT.definition(expression(text), text.indexOf("isEmpty")))
                .contains(new NameDefinition.Outside("java.lang.String"));
    }

    @Test
    void aFieldComesFromTheCardThatMadeItLast() throws Exception {
        CheckedTopology checked = Checker.check(
                TopologyFile.parse(Path.of("a.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}, {name: word, type: string}, {name: count, type: long}]}}
                  twice: {type: compute, inputs: [{from: in}], properties: {fields: [{name: m, type: long, expression: n}, {name: n, type: long, expression: n * 2}]}}
                  big: {type: filter, inputs: [{from: twice}], properties: {condition: n > 1}}
                  tally: {type: count, inputs: [{from: big, grouping: fields, fields: [word]}], properties: {key: [word]}}
                  often: {type: filter, inputs: [{from: tally}], properties: {condition: count > 1}}
                """).topology(), Bindings.defaults(Path.of("")));
        Map<String, CheckedComponent> cards = checked.components();

        assertThat(FieldDefinition.of(checked, cards.get("big"), 0, "n"))
                .isEqualTo(new Place.AtProperty("twice", "fields", 1));
        assertThat(FieldDefinition.of(checked, cards.get("twice"), 1, "n")).isEqualTo(new Place.AtComponent("in"));
        assertThat(FieldDefinition.of(checked, cards.get("twice"), 1, "m"))
                .isEqualTo(new Place.AtProperty("twice", "fields", 0));
        assertThat(FieldDefinition.of(checked, cards.get("often"), 0, "word")).isEqualTo(new Place.AtComponent("in"));
        assertThat(FieldDefinition.of(checked, cards.get("often"), 0, "count"))
                .isEqualTo(new Place.AtComponent("tally"));
    }

    @Test
    void formatsToFitAndKeepsParametersAndComments() throws Exception {
        String text =
                "delay>${least}&&/* far */origin!=\"a  ${home}\"&&items.stream().filter(item->item.price>1).findAny().isPresent() // last";

        assertThat(TextEdit.apply(ASSISTANT.format(expression(text), 40).edits(), text))
                .isEqualTo("""
                delay > ${least}
                  && /* far */ origin != "a  ${home}"
                  && items.stream()
                    .filter(item -> item.price > 1)
                    .findAny()
                    .isPresent() // last""");
    }
}
