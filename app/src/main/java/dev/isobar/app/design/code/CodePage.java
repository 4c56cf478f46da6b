package dev.isobar.app.design.code;

import dev.isobar.app.design.document.TextFile;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.page.Page;
import dev.isobar.compiler.javac.CodeError;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional;

/** One file of the user's code, with its errors at their places. */
public final class CodePage implements Page {
    private static final int LINES_ABOVE = 6;

    private final TextFile text;
    private final CodeArea area;
    private final Optional<CodePages.Drawing> drawing;
    private final CodeEditor editor;
    private final Banner generated = new Banner();
    private final Label message = Nodes.paragraph("", "code-fault");
    private final Node content;

    CodePage(TextFile text, Optional<CodePages.Drawing> drawing, CodeEditor editor) {
        this.text = text;
        this.area = text.area();
        this.drawing = drawing;
        this.editor = editor;
        content = new VBox(
                text.banners(), generated, editor.findBar(), Nodes.growing(new VirtualizedScrollPane<>(area)), message);
        message.setMaxWidth(Double.MAX_VALUE);
        message.setOnMouseClicked(event -> shownError().ifPresent(error -> {
            goTo(lineOf(error));
            area.moveTo(error.range().start());
        }));
        // The errors move while the text is being changed, and a line cannot be styled then.
        editor.errors().subscribe((before, now) -> Platform.runLater(this::showErrors));
        area.currentParagraphProperty().subscribe((before, now) -> Platform.runLater(this::updateMessage));
        text.setOnSynced(() -> drawing.ifPresent(open -> open.recheck().run()));
        area.moveTo(0);
        area.showParagraphAtTop(0);
        updateMessage();
    }

    /** Puts the cursor on a line, counted from 1. */
    public void goTo(int line) {
        int paragraph = Math.max(0, Math.min(line, area.getParagraphs().size()) - 1);
        String lineText = area.getText(paragraph);
        area.moveTo(paragraph, lineText.length() - lineText.stripLeading().length());
        area.showParagraphAtTop(Math.max(0, paragraph - LINES_ABOVE));
        area.requestFocus();
    }

    public CodeEditor editor() {
        return editor;
    }

    public ObservableValue<Boolean> canUndo() {
        return whileEditable(area.undoAvailableProperty());
    }

    public ObservableValue<Boolean> canRedo() {
        return whileEditable(area.redoAvailableProperty());
    }

    private ObservableValue<Boolean> whileEditable(ObservableValue<Boolean> condition) {
        return area.editableProperty().flatMap(editable -> editable ? condition : null);
    }

    public void undo() {
        area.undo();
    }

    public void redo() {
        area.redo();
    }

    TextFile text() {
        return text;
    }

    void lockAsGenerated() {
        area.setEditable(false);
        generated.tell("Isobar writes this file from the drawing. Your code goes in the file that builds on it.");
    }

    @Override
    public ObservableValue<String> title() {
        return text.title();
    }

    @Override
    public String icon() {
        return "fth-code";
    }

    @Override
    public Node content() {
        return content;
    }

    @Override
    public Page owner() {
        return drawing.map(CodePages.Drawing::page).orElse(this);
    }

    @Override
    public Optional<Runnable> saver() {
        return Optional.of(() -> text.save(() -> {}));
    }

    @Override
    public void setShown(boolean shown) {
        if (shown) {
            // The drawing may have changed, and with it the generated base class.
            editor.check();
            Platform.runLater(area::requestFocus);
        }
    }

    @Override
    public void confirmClose(Runnable then) {
        text.confirmClose(then);
    }

    @Override
    public void closed() {
        editor.closed();
        text.closed();
    }

    private void showErrors() {
        text.markFaulty(editor.errors().getValue().stream().map(this::lineOf).toList());
        updateMessage();
    }

    private void updateMessage() {
        List<CodeError> errors = editor.errors().getValue();
        String among = errors.size() > 1 ? "  (one of " + errors.size() + ")" : "";
        Optional<String> shown = shownError().map(error -> "Line " + lineOf(error) + ": " + error.message() + among);
        Nodes.say(message, shown.orElse(""));
    }

    /** The error at the cursor, or else the first. */
    private Optional<CodeError> shownError() {
        List<CodeError> errors = editor.errors().getValue();
        return errors.stream()
                .filter(error -> lineOf(error) == area.getCurrentParagraph() + 1)
                .findFirst()
                .or(() -> errors.stream().findFirst());
    }

    private int lineOf(CodeError error) {
        return area.offsetToPosition(Math.min(error.range().start(), area.getLength()), TwoDimensional.Bias.Forward)
                        .getMajor()
                + 1;
    }
}
