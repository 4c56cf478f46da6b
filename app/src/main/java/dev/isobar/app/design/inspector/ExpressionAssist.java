package dev.isobar.app.design.inspector;

import dev.isobar.app.kit.TypeLabels;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.picker.PickerItem;
import dev.isobar.compiler.expression.Completions;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.build.DrawingBuilder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.scene.control.TextInputControl;
import javafx.util.Duration;

/** Completes an expression, and compiles it whenever the typing pauses. */
record ExpressionAssist(DrawingBuilder builder, Background background) {
    private static final double SUGGESTIONS_WIDTH = 300;

    /** {@code context} gives the fields in scope and the result type, once they are known. Its text is not used. */
    TextEntry assist(TextEntry entry, Supplier<Optional<Expression>> context) {
        PauseTransition pause = new PauseTransition(Duration.millis(600));
        pause.setOnFinished(event -> entry.unapplied()
                // Parameters are filled in, and checked, once the text is applied.
                .filter(text -> !text.isBlank() && !text.contains("${"))
                .flatMap(text -> context.get().map(known -> known.withText(text)))
                .ifPresent(typed -> background.run(
                        () -> builder.faultIn(typed),
                        fault -> {
                            if (entry.unapplied().equals(Optional.of(typed.text()))) {
                                entry.refuse(fault.orElse(""));
                            }
                        },
                        entry::refuse)));
        entry.onTyping(pause::playFromStart);
        return entry.code()
                .suggest(
                        SUGGESTIONS_WIDTH,
                        (field, asked) -> suggestions(
                                field, context.get().map(Expression::scope).orElse(Schema.EMPTY), asked));
    }

    private static List<PickerItem> suggestions(TextInputControl field, Schema scope, boolean asked) {
        String text = field.getText();
        int caret = field.getCaretPosition();
        List<Completions.Completion> found = Completions.at(text, caret, scope);
        boolean complete = found.stream()
                .anyMatch(completion -> completion.insert().equals(text.substring(completion.from(), caret))
                        || (completion.from() == caret && !text.startsWith(".", caret - 1)));
        return complete && !asked
                ? List.of()
                : found.stream()
                        .map(completion -> new PickerItem(
                                completion.label(),
                                "",
                                TypeLabels.brief(completion.type()),
                                () -> field.replaceText(completion.from(), caret, completion.insert())))
                        .toList();
    }
}
