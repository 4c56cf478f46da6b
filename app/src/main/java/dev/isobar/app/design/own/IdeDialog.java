package dev.isobar.app.design.own;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.workflows.ide.Ide;
import dev.isobar.workflows.ide.IdeOpener;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Opens a project in the user's own IDE, and asks which that is. */
public record IdeDialog(IdeOpener opener, Dialogs dialogs) {
    private static final String CANNOT = "Cannot open the project in your IDE";
    private static final String OTHER = "Another program";

    /** Asks only the first time. */
    public void open(Path project) {
        dialogs.attempt(
                CANNOT,
                () -> {
                    List<String> last = opener.lastCommand();
                    if (!last.isEmpty()) {
                        opener.open(project, last);
                    }
                    return last;
                },
                last -> {
                    if (last.isEmpty()) {
                        ask(project, last);
                    }
                });
    }

    public void choose(Path project) {
        dialogs.attempt(CANNOT, opener::lastCommand, last -> ask(project, last));
    }

    private void ask(Path project, List<String> last) {
        ComboBox<String> ide = new ComboBox<>();
        Stream.of(Ide.values()).map(Ide::label).forEach(ide.getItems()::add);
        ide.getItems().add(OTHER);
        Optional<Ide> known = last.isEmpty() ? Optional.of(Ide.IDEA) : Ide.named(last.get(0));
        ide.setValue(known.map(Ide::label).orElse(OTHER));
        TextField program = FormDialog.field(known.isPresent() ? "" : last.get(0), "its name or its full path");
        TextField arguments = FormDialog.field(last.stream().skip(1).collect(joining(" ")), "none");
        program.disableProperty().bind(ide.valueProperty().isNotEqualTo(OTHER));
        FormDialog dialog = dialogs.form(
                "Open the project in your IDE",
                "Open",
                FormDialog.item(
                        "IDE",
                        ide,
                        "Isobar first writes a pom.xml with Storm and its own API, and the generated base classes."),
                FormDialog.item("Program", program, ""),
                FormDialog.item(
                        "Arguments", arguments, "With spaces between them. The project's folder comes after them."));
        dialog.onConfirm(() -> {
            String name = Stream.of(Ide.values())
                    .filter(one -> one.label().equals(ide.getValue()))
                    .map(Ide::command)
                    .findFirst()
                    .orElse(program.getText().strip());
            if (name.isEmpty()) {
                throw new IllegalArgumentException("Name the program.");
            }
            List<String> command = Stream.concat(
                            Stream.of(name), Stream.of(arguments.getText().split(" ", -1)))
                    .filter(word -> !word.isEmpty())
                    .toList();
            dialog.work(
                    "Opening",
                    () -> {
                        opener.open(project, command);
                        return command;
                    },
                    opened -> dialog.close());
        });
        dialog.show(ide);
    }
}
