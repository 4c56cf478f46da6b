package dev.isobar.app.design.designer;

import static dev.isobar.app.kit.control.Nodes.growing;

import dev.isobar.app.design.document.TextFile;
import dev.isobar.app.design.drafts.DraftKeeper;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Page;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;

/** A topology file that cannot be read, as text with the faulty line marked. */
public final class BrokenFilePage implements Page {
    private final TextFile editor;
    private final CodeArea area;
    private final Background background;
    private final Consumer<BrokenFilePage> onFixed;
    private final Banner fault = new Banner();
    private final PauseTransition pause = new PauseTransition(Duration.millis(300));
    private final Node content;

    /** {@code onFixed} is called once the file on disk is a valid topology again. */
    public BrokenFilePage(
            TextFile.OnDisk start,
            String text,
            Dialogs dialogs,
            Background background,
            Drafts.Slot slot,
            Consumer<BrokenFilePage> onFixed) {
        this.background = background;
        this.onFixed = onFixed;
        editor = new TextFile(start, text, background, dialogs, slot);
        area = editor.area();
        content = new VBox(editor.banners(), fault, growing(new VirtualizedScrollPane<>(area)));
        pause.setOnFinished(event -> check(false));
        area.textProperty().subscribe((before, now) -> pause.playFromStart());
        check(true);
    }

    public Path file() {
        return editor.file();
    }

    public DraftKeeper draftKeeper() {
        return editor.draftKeeper();
    }

    @Override
    public ObservableValue<String> title() {
        return editor.title();
    }

    @Override
    public String icon() {
        return "fth-alert-triangle";
    }

    @Override
    public Node content() {
        return content;
    }

    @Override
    public Optional<Runnable> saver() {
        return Optional.of(() -> editor.save(() -> check(true)));
    }

    @Override
    public void confirmClose(Runnable then) {
        editor.confirmClose(then);
    }

    @Override
    public void closed() {
        pause.stop();
        editor.closed();
    }

    private void check(boolean goThere) {
        String text = area.getText();
        background.run(
                () -> faultIn(text),
                found -> {
                    if (text.equals(area.getText())) {
                        found.ifPresentOrElse(present -> showFault(present, goThere), this::showValid);
                    }
                },
                fault::warn);
    }

    private Optional<FormatException> faultIn(String text) {
        try {
            TopologyFile.parse(file(), text);
            return Optional.empty();
        } catch (FormatException e) {
            return Optional.of(e);
        }
    }

    private void showFault(FormatException found, boolean goThere) {
        editor.markFaulty(List.of(found.line()));
        int line = Math.min(found.line(), area.getParagraphs().size()) - 1;
        Runnable go = () -> {
            area.moveTo(Math.min(line, area.getParagraphs().size() - 1), 0);
            area.requestFollowCaret();
            area.requestFocus();
        };
        fault.warn("Line " + found.line() + ": " + found.reason(), new Action("Go to Line", go));
        if (goThere) {
            area.showParagraphAtTop(Math.max(0, line - 5));
            go.run();
        }
    }

    private void showValid() {
        editor.markFaulty(List.of());
        if (editor.isUnsaved()) {
            fault.tell("The file can be read now.", new Action("Save and Open the Drawing", saver().orElseThrow()));
        } else {
            onFixed.accept(this);
        }
    }
}
