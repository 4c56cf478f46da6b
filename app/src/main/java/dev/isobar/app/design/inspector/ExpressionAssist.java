package dev.isobar.app.design.inspector;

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
final class ExpressionAssist {
    private static final double OFFERS_WIDTH = 300;

    private final DrawingBuilder builder;
    private final Background background;

    ExpressionAssist(DrawingBuilder builder, Background background) {
        this.builder = builder;
        this.background = background;
    }

    /** {@code place} gives the fields and the type that the expression has there, once they are known. Its text is not used. */
    TextEntry assist(TextEntry entry, Supplier<Optional<Expression>> place) {
        PauseTransition pause = new PauseTransition(Duration.millis(600));
        pause.setOnFinished(event -> entry.unapplied()
                // Parameters are filled in, and checked, once the text is applied.
                .filter(text -> !text.isBlank() && !text.contains("${"))
                .flatMap(text -> place.get().map(there -> new Expression(text, there.scope(), there.result())))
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
                        OFFERS_WIDTH,
                        (field, asked) ->
                                offers(field, place.get().map(Expression::scope).orElse(Schema.EMPTY), asked));
    }

    private static List<PickerItem> offers(TextInputControl field, Schema scope, boolean asked) {
        String text = field.getText();
        int caret = field.getCaretPosition();
        List<Completions.Completion> found = Completions.at(text, caret, scope);
        boolean complete = found.stream()
                .anyMatch(offer -> offer.insert().equals(text.substring(offer.from(), caret))
                        || (offer.from() == caret && !text.startsWith(".", caret - 1)));
        return complete && !asked
                ? List.of()
                : found.stream()
                        .map(offer -> new PickerItem(
                                offer.label(),
                                "",
                                offer.type(),
                                () -> field.replaceText(offer.from(), caret, offer.insert())))
                        .toList();
    }
}
