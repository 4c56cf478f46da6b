package dev.isobar.app.design.export;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.model.check.Problem;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextArea;
import javafx.scene.layout.Region;

/** Shows an export's progress, and then how to run what it wrote, or why it failed. Closing it cancels the export. */
public final class ExportDialog {
    private static final double WIDTH = 520;

    private final Dialog<ButtonType> dialog = new Dialog<>();
    private final Label step = Nodes.label("Checking");
    private final ProgressBar bar = new ProgressBar(0);

    /** An export, which returns lines of advice. */
    public interface Work {
        List<String> run(Consumer<Progress> progress) throws WorkflowException, IOException, InterruptedException;
    }

    private ExportDialog() {}

    public static void start(Dialogs dialogs, Background background, Path target, Work work) {
        new ExportDialog().show(dialogs, background, String.valueOf(target.getFileName()), work);
    }

    private void show(Dialogs dialogs, Background background, String name, Work work) {
        bar.setMaxWidth(Double.MAX_VALUE);
        dialogs.attach(dialog);
        present("Exporting " + name, Nodes.column("dialog-form", step, bar), ButtonType.CANCEL);
        Background.Job job = background.run(
                () -> attempt(work),
                advice -> end("Exported " + name, String.join("\n", advice)),
                failure -> end("Cannot export " + name, failure));
        dialog.setOnHidden(event -> job.cancel());
        dialog.show();
    }

    private List<String> attempt(Work work) throws WorkflowException, IOException, InterruptedException {
        try {
            return work.run(now -> Platform.runLater(() -> {
                step.setText(now.step());
                bar.setProgress(now.fraction());
            }));
        } catch (WorkflowException.HasProblems e) {
            Stream<Problem> errors = e.problems().stream().filter(Problem::isError);
            throw new WorkflowException(errors.map(Problem::sentence).collect(joining("\n")), e);
        }
    }

    /** In a text area, so that a command can be copied. */
    private void end(String headline, String text) {
        TextArea area = new TextArea(text);
        area.setAccessibleText(headline);
        area.setEditable(false);
        area.setWrapText(true);
        area.setPrefRowCount(7);
        present(headline, area, ButtonType.CLOSE);
        dialog.getDialogPane().getScene().getWindow().sizeToScene();
    }

    private void present(String headline, Region content, ButtonType button) {
        content.setPrefWidth(WIDTH);
        dialog.setHeaderText(headline);
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().getButtonTypes().setAll(button);
    }
}
