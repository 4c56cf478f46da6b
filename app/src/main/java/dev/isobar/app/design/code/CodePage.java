package dev.isobar.app.design.code;

import dev.isobar.app.design.document.TextFile;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.page.Page;
import dev.isobar.model.Place;
import dev.isobar.model.check.Problem;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;

/** One file of the user's code, with its errors at their lines. */
public final class CodePage implements Page {
    private static final KeyCombination FIND = KeyCombination.valueOf("Shortcut+F");
    private static final int LINES_ABOVE = 6;

    private final TextFile text;
    private final CodeArea area;
    private final SyntaxHighlighter syntax;
    private final Optional<CodePages.Drawing> drawing;
    private final Function<String, Callable<List<Problem>>> compile;
    private final Background background;
    private final FindBar find;
    private final Banner generated = new Banner();
    private final Label message = Nodes.paragraph("", "code-fault");
    private final PauseTransition colourDelay = new PauseTransition(Duration.millis(40));
    private final PauseTransition compileDelay = new PauseTransition(Duration.millis(400));
    private final Node content;
    private List<Problem> errors = List.of();
    private boolean compiling;
    private boolean closed;

    /** {@code compile} takes the editor's text, and returns the background work that finds its errors. */
    CodePage(
            TextFile text,
            Optional<CodePages.Drawing> drawing,
            Function<String, Callable<List<Problem>>> compile,
            Background background) {
        this.text = text;
        this.area = text.area();
        this.syntax = SyntaxHighlighter.of(text.file());
        this.drawing = drawing;
        this.compile = compile;
        this.background = background;
        this.find = new FindBar(area);
        content = new VBox(text.banners(), generated, find, Nodes.growing(new VirtualizedScrollPane<>(area)), message);
        message.setMaxWidth(Double.MAX_VALUE);
        content.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (FIND.match(key)) {
                find();
                key.consume();
            }
        });
        message.setOnMouseClicked(event -> shownError().ifPresent(error -> goTo(lineOf(error))));

        new Indenter(area, syntax.indent()).install();
        colourDelay.setOnFinished(event -> colour());
        compileDelay.setOnFinished(event -> check());
        // Colouring invalidates the text too, so only a real change may count.
        area.textProperty().subscribe((before, now) -> {
            colourDelay.playFromStart();
            compileDelay.playFromStart();
        });
        area.currentParagraphProperty().subscribe(this::updateMessage);
        text.setOnSynced(() -> drawing.ifPresent(open -> open.recheck().run()));
        area.moveTo(0);
        area.showParagraphAtTop(0);
        colour();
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

    public void find() {
        find.open();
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
            check();
            Platform.runLater(area::requestFocus);
        }
    }

    @Override
    public void confirmClose(Runnable then) {
        text.confirmClose(then);
    }

    @Override
    public void closed() {
        closed = true;
        colourDelay.stop();
        compileDelay.stop();
        text.closed();
    }

    private void colour() {
        area.setStyleSpans(0, syntax.spans(area.getText()));
    }

    private void check() {
        if (compiling) {
            compileDelay.playFromStart();
            return;
        }
        compiling = true;
        String checked = area.getText();
        background.run(
                compile.apply(checked), found -> showErrors(checked, found), failure -> showErrors(checked, List.of()));
    }

    private void showErrors(String checked, List<Problem> found) {
        compiling = false;
        if (closed || !checked.equals(area.getText())) {
            return;
        }
        errors = found;
        text.markFaulty(found.stream().map(CodePage::lineOf).toList());
        updateMessage();
    }

    private void updateMessage() {
        String among = errors.size() > 1 ? "  (one of " + errors.size() + ")" : "";
        Optional<String> shown = shownError().map(error -> "Line " + lineOf(error) + ": " + error.message() + among);
        Nodes.say(message, shown.orElse(""));
    }

    /** The error at the cursor, or else the first. */
    private Optional<Problem> shownError() {
        return errors.stream()
                .filter(error -> lineOf(error) == area.getCurrentParagraph() + 1)
                .findFirst()
                .or(() -> errors.stream().findFirst());
    }

    private static int lineOf(Problem error) {
        return error.place() instanceof Place.InFile at ? at.line() : 1;
    }
}
