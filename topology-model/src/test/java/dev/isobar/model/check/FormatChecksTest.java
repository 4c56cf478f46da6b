package dev.isobar.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatChecksTest {
    private static final String HTTP = "in: {type: http-source, properties: {token: '${secret:t}', %s}}\n";
    private static final String FIELDS =
            "fields: [{name: n, type: long}, {name: raw, type: bytes}, {name: note, type: string, optional: true}]";

    @TempDir
    Path folder;

    private CheckedTopology check(String config, String components) throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.topology.yaml"), "isobar: 1\n" + config + "components:\n" + components.indent(2));
        return Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(folder));
    }

    private static List<String> errors(CheckedTopology checked) {
        return checked.problems().stream()
                .filter(Problem::isError)
                .map(Problem::message)
                .toList();
    }

    private List<String> errorsOfNext(String type, String properties) throws IOException {
        return errors(check(
                "",
                HTTP.formatted(FIELDS)
                        + "next: {type: %s, inputs: [{from: in}], properties: {%s}}\n".formatted(type, properties)));
    }

    @Test
    void thePropertiesOfAFormatThatIsNotChosenDoNotCount() throws IOException {
        String leftOver = "read-from: [{field: gone, from: a.b}], separator: colon, " + FIELDS;
        CheckedTopology text = check("", HTTP.formatted("format: text, " + leftOver));

        assertThat(errors(text)).isEmpty();
        assertThat(text.component("in").orElseThrow().output("default").orElseThrow())
                .hasToString("text: string");
        assertThat(errors(check("", HTTP.formatted(leftOver)))).containsExactly("gone is not among the fields");
        assertThat(errors(check("", HTTP.formatted("format: csv, " + leftOver))))
                .singleElement()
                .asString()
                .startsWith("\"Separator\" must be one of");
    }

    @Test
    void noFormatTakesTheKeyOfACardsOwnProperty() {
        assertThat(Catalog.BUILT_IN.types())
                .allSatisfy(type ->
                        assertThat(type.properties()).extracting(Property::key).doesNotHaveDuplicates());
    }

    @Test
    void aSinkOfTextNeedsAFieldThatCannotBeNull() throws IOException {
        String text = "url: 'http://localhost', format: text";

        assertThat(errorsOfNext("webhook", text)).containsExactly("\"Text field\" is not set");
        assertThat(errorsOfNext("webhook", text + ", text: note"))
                .containsExactly("note is optional, and a message cannot be null");
        assertThat(errorsOfNext("webhook", text + ", text: n")).isEmpty();
    }

    @Test
    void aFormatThatIsHiddenHidesItsOwnProperties() throws IOException {
        assertThat(errorsOfNext("redis-sink", "key: k, as: hash, format: text")).isEmpty();
        assertThat(errorsOfNext("redis-sink", "key: k, as: string, format: text"))
                .containsExactly("\"Text field\" is not set");
    }

    @Test
    void parseTakesAStringOrBytes() throws IOException {
        String csv = "format: csv, fields: [{name: a, type: date}], field: ";

        assertThat(errorsOfNext("parse-json", csv + "raw")).isEmpty();
        assertThat(errorsOfNext("parse-json", csv + "note")).isEmpty();
        assertThat(errorsOfNext("parse-json", csv + "n"))
                .containsExactly("It needs a string or bytes, and n is a long");
    }

    @Test
    void theHttpSourceNeedsASecretToken() throws IOException {
        assertThat(errors(check("", "in: {type: http-source, properties: {format: text}}")))
                .containsExactly("\"Token\" is not set");
        assertThat(errors(check("", "in: {type: http-source, properties: {format: text, token: abc}}")))
                .singleElement()
                .asString()
                .contains("${secret:name}");
    }

    @Test
    void whatWouldLoseARecordThatTheHttpSourceConfirmsIsRefused() throws IOException {
        assertThat(errors(check("config: {topology.acker.executors: 0}\n", HTTP.formatted(FIELDS))))
                .singleElement()
                .asString()
                .contains("has no ackers");
        assertThat(errorsOfNext("deduplicate", "key: [n]"))
                .singleElement()
                .asString()
                .contains("for a duplicate");
    }
}
