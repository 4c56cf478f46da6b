package dev.isobar.app.design.own;

import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.workflows.home.ShippedLibraries;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.scene.control.TextField;

/**
 * Asks for a library's Maven coordinates or its jar, and offers those that come with Isobar.
 *
 * @param added called once pom.xml lists it
 */
public record LibraryDialog(
        Path project,
        LibraryResolver libraries,
        ShippedLibraries shipped,
        Dialogs dialogs,
        FileChoosers choosers,
        Runnable added) {
    public void show() {
        dialogs.attempt("Cannot list the libraries that come with Isobar", shipped::names, this::show);
    }

    private void show(List<String> shippedNames) {
        TextField coordinates = FormDialog.field("", "group:artifact:version");
        FormDialog dialog = dialogs.form(
                "Add a library",
                "Add",
                FormDialog.item(
                        "Maven coordinates",
                        coordinates,
                        "It is fetched as your settings.xml says, and listed in the project's pom.xml. Its components then appear in the palette."));
        Consumer<Object> done = library -> {
            dialog.close();
            added.run();
        };
        dialog.offer(
                "Choose a Jar…",
                () -> choosers.open("Add a Jar", project).ifPresent(file -> {
                    Callable<Path> copy = () -> {
                        libraries.addJar(project, file);
                        return file;
                    };
                    dialog.work("Copying", copy, done);
                }));
        for (String name : shippedNames) {
            Callable<String> copy = () -> {
                shipped.add(name, project, libraries);
                return name;
            };
            dialog.offer("Add " + name, () -> dialog.work("Copying", copy, done));
        }
        dialog.onConfirm(() -> {
            String wanted = coordinates.getText();
            Callable<String> fetch = () -> {
                libraries.add(project, wanted);
                return wanted;
            };
            dialog.work("Fetching", fetch, done);
        });
        dialog.show(coordinates);
    }
}
