package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.check.ConnectedCards;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FormsTest extends WindowTest {
    private Path open(String components) throws Exception {
        Files.writeString(folder.resolve("in.csv"), "id,total\n1,2\n");
        Path file = Files.writeString(
                folder.resolve("shop.topology.yaml"),
                "isobar: 1\ncomponents:\n"
                        + ("in: {type: file-source, properties: {path: in.csv, fields: [{name: id, type: long}]}}\n"
                                        + components)
                                .indent(2));
        user = new User(workflows, folder, Optional.of(folder));
        return file;
    }

    @Test
    void aNewCardOffersFieldsThatFitAsksForItsDatabaseAndHasNoLastingIdUntilItIsSaved() throws Exception {
        Path file = open("""
        wide:
          type: compute
          inputs: [{from: in}]
          properties: {fields: [{name: at, type: timestamp, expression: 'Instant.EPOCH'}]}
        """);
        user.select("wide");
        user.robot.write("w", 0);
        user.pick("indowed aggregate");
        user.enter("Name", "totals");
        ComboBox<?> time = (ComboBox<?>) user.find("#property-time .combo-box");
        user.eventually(() -> assertThat(List.<Object>copyOf(time.getItems())).containsExactly("", "at"));
        Node window = user.find("#property-window");
        Node gap = user.find("#property-gap");
        user.eventually(() -> assertThat(window.getLayoutY()).isLessThan(gap.getLayoutY()));
        assertThat(save(file).component("totals").orElseThrow().lastingId()).isEqualTo("totals");
        user.enter("Name", "sums");
        user.card("sums");
        assertThat(save(file).component("sums").orElseThrow().lastingId()).isEqualTo("totals");

        user.select("wide");
        user.robot.write("s", 0);
        user.pick("ql lookup");
        user.sees("#property-database .fault", "is not set");
        assertThat(user.field("Database").getText()).isEmpty();
        Screenshots.takeWindow(user, "new-lookup");
    }

    @Test
    void aConnectionIsMadeFromACardTestedChosenAndRenamed() throws Exception {
        Path file = open("""
        first: {type: sql-sink, inputs: [{from: in}], properties: {database: 'jdbc:h2:mem:shop', user: ann}}
        second: {type: sql-sink, inputs: [{from: in}], properties: {table: b}}
        """);
        user.select("first");
        user.press("Save as Connection…");
        user.type("Connection name", "shop");
        inDialog("Password", "hunter2");
        saveInDialog();
        user.sees(".dialog-pane", "stays out of the project");
        assertThat(ConnectionsFile.in(folder)).doesNotExist();
        inDialog("Password", "");
        user.click(user.find(".dialog-pane .button", "Test Connection"));
        user.sees(".dialog-pane", "Connected to H2");
        saveInDialog();
        user.seesNo(".dialog-pane");
        user.seesNo("#property-database");

        user.select("second");
        ComboBox<?> choice = (ComboBox<?>) user.find("#property-connection .combo-box");
        user.robot.interact(
                () -> choice.getSelectionModel().select(choice.getItems().indexOf("shop")));
        user.sees("#property-connection", "jdbc:h2:mem:shop");
        user.command("Edit Connection");
        user.type("Connection name", "orders");
        inDialog("Database", "jdbc:h2:mem:orders");
        saveInDialog();
        user.sees(".inspector #property-connection", "jdbc:h2:mem:orders");

        assertThat(save(file).components())
                .extracting(ConnectedCards::choiceOf)
                .containsExactly("", "orders", "orders");
        assertThat(file).content().doesNotContain("jdbc", "ann");
        Path connections = ConnectionsFile.in(folder);
        Files.writeString(connections, Files.readString(connections).replace("type: sql", "type: redis"));
        user.sees("#property-connection .fault", "is of the type redis");
    }

    @Test
    @Tag("long")
    void aConnectionIsRemovedOnceNothingUsesIt() throws Exception {
        Path connections = Files.writeString(
                ConnectionsFile.in(folder),
                "isobar: 1\nconnections:\n  shop: {type: sql, properties: {database: 'jdbc:h2:mem:shop'}}\n  cache: {type: redis}\n");
        Path file = open("out: {type: sql-sink, inputs: [{from: in}], properties: {connection: shop, table: t}}");
        Path other = Files.copy(file, folder.resolve("weekly.topology.yaml"));
        user.seesCards("in", "out");
        user.command("Remove Connection");
        user.click(user.find(".dialog-pane .button", "Remove"));
        user.sees(".dialog-pane", "shop is used by shop, weekly");
        user.click(user.find(".dialog-pane .button", "Cancel"));

        Files.delete(other);
        user.select("out");
        ComboBox<?> choice = (ComboBox<?>) user.find("#property-connection .combo-box");
        user.robot.interact(() -> choice.getSelectionModel().selectFirst());
        save(file);
        user.command("Remove Connection");
        user.click(user.find(".dialog-pane .button", "Remove"));

        user.seesNo(".dialog-pane");
        assertThat(connections).content().contains("cache").doesNotContain("shop");
        assertThat(file).content().contains("jdbc:h2:mem:shop");
    }

    @Test
    @Tag("long")
    void aDrawingThatIsSavedElsewhereKeepsOnlyTheConnectionsThatTheProjectLacks() throws Exception {
        String shop = "isobar: 1\nconnections:\n  shop: {type: sql, properties: {database: 'jdbc:h2:mem:shop'}}\n";
        Path elsewhere = Files.createDirectory(folder.resolveSibling("elsewhere"));
        Files.writeString(ConnectionsFile.in(elsewhere), shop);
        Files.writeString(
                ConnectionsFile.in(folder), shop + "  events: {type: kafka, properties: {tls: true, ca: ca.pem}}");
        open("""
                table: {type: sql-sink, inputs: [{from: in}], properties: {connection: shop, table: t}}
                topic: {type: kafka-sink, inputs: [{from: in}], properties: {connection: events, topic: t}}
                """);
        Path copy = elsewhere.resolve("copy.topology.yaml");
        user.seesCards("in", "table", "topic");
        user.chooses.add(copy);

        user.menu("File", "Save As…");

        user.sees(".pages .tab", "copy");
        assertThat(TopologyFile.read(copy).topology().connections().own())
                .singleElement()
                .satisfies(events -> assertThat(events.settings())
                        .containsEntry(
                                "ca", new Value.Text(folder.resolve("ca.pem").toString())));
    }

    private void inDialog(String name, String text) {
        TextField field =
                (TextField) user.find(".dialog-pane .text-field", node -> name.equals(node.getAccessibleText()));
        user.click(field);
        user.robot.interact(field::clear);
        user.robot.targetWindow(field).write(text, 0);
    }

    @Test
    void aFoldCountsWhatIsSetAndAProblemOpensIt() throws Exception {
        open("out: {type: kafka-sink, inputs: [{from: in}], properties: {topic: t, tls: true, password: open}}");
        user.select("out");
        user.sees(".fold", "1 problem", "must be written ${secret:name}");
        user.press("TLS and login");
        user.seesNo("#property-password");

        user.click(user.find(".problems .list-cell", "must be written"));

        assertThat(user.field("Password").isFocused()).isTrue();
        user.robot.interact(user.field("Password")::clear);
        user.robot.push(KeyCode.ENTER);
        user.sees(".fold", "1 set");
    }

    @Test
    void aRenamedFieldKeepsItsColumnAndANewOneFindsItsOwn() throws Exception {
        Path file = open("out: {type: file-sink, inputs: [{from: in}], properties: {path: out.jsonl}}");
        user.select("in");
        user.enter("Field name", "number");
        user.sees("#property-fields", "number is read from id", "now written as number by out");
        user.press("Add");
        user.robot.interact(((TextField) user.find(".list-row .text-field", Node::isFocused))::selectAll);
        user.robot.write("total", 0).push(KeyCode.ENTER);
        user.sees(".problems", "No problems");

        assertThat(save(file).component("in").orElseThrow().value(FieldReading.SOURCES))
                .isEqualTo(new Value.Rows(List.of(Map.of("field", "number", "from", "id"))));
        user.press("Read number by Its Own Name");
        user.sees(".problems", "no column", "number");
    }

    private void saveInDialog() {
        user.click(user.find(".dialog-pane .button", "Save"));
    }
}
