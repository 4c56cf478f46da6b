package dev.isobar.app.design.own;

import atlantafx.base.theme.Styles;
import dev.isobar.app.design.designer.Services;
import dev.isobar.app.kit.action.Action;
import dev.isobar.compiler.library.LibraryResolver;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TextField;

/**
 * Asks for a library's Maven coordinates, or for its jar.
 *
 * @param added called once pom.xml lists it
 */
public record LibraryDialog(Path project, Services services, Runnable added) {
    public void show() {
        LibraryResolver libraries = services.runner().builder().code().libraries();
        WorkDialog dialog = new WorkDialog(services.dialogs(), services.background(), "Add a library", "Add");
        TextField coordinates = WorkDialog.field("Maven coordinates", "", "group:artifact:version");
        Action jar = new Action(
                        "Choose a Jar…",
                        () -> services.choosers()
                                .open("Add a Jar", project)
                                .ifPresent(file -> dialog.attempt(
                                        "Copying…",
                                        () -> {
                                            libraries.addJar(project, file);
                                            return file;
                                        },
                                        done -> added.run())))
                .icon("fth-package");
        dialog.show(
                coordinates,
                List.of(
                        WorkDialog.item(
                                coordinates,
                                "It is fetched as your settings.xml says, and listed in the project's pom.xml. Its spouts and bolts then appear in the palette."),
                        jar.button(Styles.SMALL)),
                () -> {
                    String wanted = coordinates.getText();
                    dialog.attempt(
                            "Fetching…",
                            () -> {
                                libraries.add(project, wanted);
                                return wanted;
                            },
                            done -> added.run());
                });
    }
}
