package dev.isobar.app.design.inspector;

import dev.isobar.api.Type;
import dev.isobar.app.design.code.CodeEditor;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.compiler.assist.CodeAssistant;
import dev.isobar.compiler.assist.FieldDefinition;
import dev.isobar.compiler.assist.NameDefinition;
import dev.isobar.compiler.assist.SourceText;
import dev.isobar.compiler.javac.CodeError;
import dev.isobar.model.Place;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.wellbehaved.event.EventPattern;
import org.fxmisc.wellbehaved.event.InputMap;

/**
 * The editor of a condition or a formula, which grows with its text. That is applied as a {@link TextEntry}'s is, so
 * Shift+Enter starts a new line.
 */
final class ExpressionEntry extends VBox {
    private static final double LINE = 16;
    private static final int MOST_LINES = 24;

    private final CodeArea area = Nodes.styled(new CodeArea(), "java", "expression", "text-input");
    private final Label fault = Nodes.paragraph("", "fault");
    private final Document document;
    private final Supplier<Optional<Expression>> context;
    private final CodeEditor editor;
    private final TypedText typed;
    private Optional<SourceText> checked = Optional.empty();

    /**
     * What the entries of one inspector share.
     *
     * @param goTo selects a card, and shows a place of it
     */
    record Maker(CodeAssistant assistant, Background background, Consumer<Place> goTo) {}

    /**
     * @param context gives the fields in scope and the result type, once they are known
     * @param formulas how many of the card's formulas come before it
     */
    ExpressionEntry(
            Form form,
            EditedComponent edited,
            String name,
            Supplier<String> read,
            Consumer<String> write,
            Supplier<Optional<Expression>> context,
            int formulas) {
        this.document = edited.document();
        this.context = context;
        Maker maker = edited.expressions();
        editor = CodeEditor.ofExpression(
                area,
                maker.assistant(),
                this::source,
                definition -> {
                    if (definition instanceof NameDefinition.OfField field) {
                        document.commitTyping();
                        maker.goTo()
                                .accept(FieldDefinition.of(
                                        document.checkedNow(), edited.card(), formulas, field.name()));
                    }
                },
                maker.background());
        typed = new TypedText(
                document,
                area,
                area.textProperty(),
                this::show,
                // The area has only line feeds.
                () -> read.get().replaceAll("\r\n?", "\n"),
                text -> {
                    write.accept(text);
                    return Optional.empty();
                },
                reason -> Nodes.say(fault, reason));
        getStyleClass().add("text-entry");
        getChildren().addAll(editor.findBar(), area, fault);
        HBox.setHgrow(this, Priority.ALWAYS);
        Nodes.say(fault, "");
        area.setAccessibleText(name);
        area.setPlaceholder(Nodes.label("Java expression", "help"), Pos.CENTER_LEFT);
        area.setWrapText(true);
        area.setPrefWidth(0);
        area.setMinHeight(USE_PREF_SIZE);
        area.totalHeightEstimateProperty().addListener((same, before, now) -> Platform.runLater(this::fit));
        area.insetsProperty().subscribe(insets -> fit());
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        // The area would type a Tab. The scene moves the focus on for one that nothing has used.
        org.fxmisc.wellbehaved.event.Nodes.addInputMap(
                area, InputMap.ignore(EventPattern.keyPressed(KeyCode.TAB, KeyCombination.SHIFT_ANY)));
        area.addEventFilter(ScrollEvent.SCROLL, this::scroll);
        editor.errors().subscribe(this::showErrors);
        form.onRefresh(this::refresh);
    }

    private SourceText source() {
        Expression known = context.get().orElse(new Expression("", Schema.EMPTY, Type.OBJECT));
        return new SourceText.OfExpression(
                area.getText(), known.withText(""), document.topology().parameters());
    }

    private void refresh() {
        typed.refresh();
        Optional<SourceText> now = Optional.of(source());
        if (!now.equals(checked)) {
            checked = now;
            editor.check();
        }
    }

    private void show(String text) {
        boolean isFirst = checked.isEmpty();
        area.replaceText(text);
        if (isFirst) {
            area.getUndoManager().forgetHistory();
        }
    }

    /** Once the text is applied, its error is among the form's problems. */
    private void showErrors(List<CodeError> errors) {
        Nodes.say(
                fault,
                errors.isEmpty() || !typed.isUnapplied() ? "" : errors.get(0).message());
    }

    private double textHeight() {
        return Math.max(LINE, area.totalHeightEstimateProperty().getOrElse(LINE));
    }

    private void fit() {
        area.setPrefHeight(Math.ceil(Math.min(textHeight(), MOST_LINES * LINE))
                + area.getInsets().getTop()
                + area.getInsets().getBottom());
    }

    private void press(KeyEvent key) {
        if (key.isConsumed()) {
            return;
        }
        if (key.getCode() == KeyCode.ENTER) {
            key.consume();
            typed.commit();
        } else if (key.getCode() == KeyCode.ESCAPE && typed.isUnapplied()) {
            key.consume();
            area.getUndoManager().preventMerge();
            typed.revert();
        }
    }

    /** The wheel moves the form, unless the text is too long to be shown whole. */
    private void scroll(ScrollEvent wheel) {
        if (textHeight() <= MOST_LINES * LINE) {
            wheel.consume();
            fireEvent(wheel.copyFor(this, this));
        }
    }
}
