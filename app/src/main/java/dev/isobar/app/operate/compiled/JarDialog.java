package dev.isobar.app.operate.compiled;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.compiler.capture.MainClass;
import dev.isobar.workflows.compiled.TopologyOpener;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.control.TextField;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;

/** Asks for a jar's main class and its arguments, and says that it will be run. */
final class JarDialog {
    private JarDialog() {}

    /** {@code open} blocks, and returns what to do next on the JavaFX thread. */
    interface Opening {
        Runnable open(MainClass main) throws Exception;
    }

    static void show(Dialogs dialogs, Path jar, String usualClass, Opening opening) {
        TextField mainClass = new TextField(usualClass);
        TextField arguments = new TextField();
        FormDialog dialog = dialogs.form(
                "Open a topology from " + jar.getFileName(),
                "Run and Open",
                FormDialog.item("Main class", mainClass, "With its package, as for storm jar."),
                FormDialog.item(
                        "Arguments",
                        arguments,
                        "Put quotes round one that has a space. A path starts from the jar's folder."),
                Nodes.paragraph(TopologyOpener.warning("the jar's code") + " Go on only if you trust it.", "caution"));
        dialog.width(560)
                .onConfirm(() -> {
                    if (mainClass.getText().isBlank()) {
                        throw new IllegalArgumentException("Name the main class.");
                    }
                    MainClass main = new MainClass(
                            jar,
                            mainClass.getText().strip(),
                            words(arguments.getText()),
                            requireNonNull(jar.toAbsolutePath().getParent()),
                            Map.of());
                    dialog.work("Running", () -> opening.open(main), then -> {
                        dialog.close();
                        then.run();
                    });
                })
                .show(usualClass.isEmpty() ? mainClass : arguments);
    }

    private static List<String> words(String line) {
        return new StringTokenizer(line)
                .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
                .getTokenList();
    }
}
