package dev.isobar.app.design.code;

import dev.isobar.compiler.assist.CodeAssistant;
import dev.isobar.compiler.javac.CodeError;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Colours an editor's text, and underlines its errors whenever the typing pauses. */
final class ErrorMarks {
    private final CodeArea area;
    private final SyntaxHighlighter syntax;
    private final CodeAssistant assistant;
    private final Questions questions;
    private final ObjectProperty<List<CodeError>> errors = new SimpleObjectProperty<>(List.of());
    private final PauseTransition colourDelay = new PauseTransition(Duration.millis(40));
    private final PauseTransition checkDelay = new PauseTransition(Duration.millis(400));

    ErrorMarks(CodeArea area, SyntaxHighlighter syntax, CodeAssistant assistant, Questions questions) {
        this.area = area;
        this.syntax = syntax;
        this.assistant = assistant;
        this.questions = questions;
        colourDelay.setOnFinished(event -> colour());
        checkDelay.setOnFinished(event -> check());
        var unused = area.plainTextChanges().subscribe(this::follow);
        colour();
    }

    ObservableValue<List<CodeError>> errors() {
        return errors;
    }

    /** A failure, such as a library that is not fetched, is among the drawing's problems already. */
    void check() {
        checkDelay.stop();
        questions.ask(assistant::errors, this::show, failure -> show(List.of()));
    }

    void stop() {
        colourDelay.stop();
        checkDelay.stop();
        questions.cancel();
    }

    /** Until the next check, a mark moves with its text, and goes if that is edited. */
    private void follow(PlainTextChange change) {
        colourDelay.playFromStart();
        checkDelay.playFromStart();
        errors.set(errors.get().stream()
                .filter(error -> error.range().end() < change.getPosition()
                        || error.range().start() > change.getRemovalEnd())
                .map(error -> error.range().end() < change.getPosition()
                        ? error
                        : new CodeError(error.range().moved(change.getNetLength()), error.message()))
                .toList());
    }

    private void show(List<CodeError> found) {
        errors.set(found);
        colour();
    }

    private void colour() {
        String text = area.getText();
        BitSet faulty = new BitSet();
        errors.get().stream()
                .map(error -> error.range().within(text))
                .forEach(range -> faulty.set(range.start(), range.end()));
        StyleSpansBuilder<Collection<String>> marks = new StyleSpansBuilder<>();
        int done = 0;
        for (int start = faulty.nextSetBit(0); start >= 0; start = faulty.nextSetBit(done)) {
            marks.add(List.of(), start - done);
            done = faulty.nextClearBit(start);
            marks.add(List.of("error-mark"), done - start);
        }
        StyleSpans<Collection<String>> underlines =
                marks.add(List.of(), text.length() - done).create();
        StyleSpans<Collection<String>> colours = syntax.spans(text);
        area.setStyleSpans(
                0,
                faulty.isEmpty()
                        ? colours
                        : colours.overlay(
                                underlines,
                                (colour, mark) -> Stream.concat(colour.stream(), mark.stream())
                                        .toList()));
    }
}
