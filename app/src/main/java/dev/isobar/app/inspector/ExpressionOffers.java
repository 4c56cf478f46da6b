package dev.isobar.app.inspector;

import dev.isobar.app.picker.Offer;
import dev.isobar.compiler.expression.Completions;
import dev.isobar.model.schema.Schema;
import java.util.List;
import javafx.scene.control.TextInputControl;

/** Completion for the word at the cursor of an expression. */
final class ExpressionOffers {
    private ExpressionOffers() {}

    static List<Offer> at(TextInputControl field, Schema scope, boolean asked) {
        String text = field.getText();
        int caret = field.getCaretPosition();
        List<Completions.Completion> found = Completions.at(text, caret, scope);
        boolean complete = found.stream()
                .anyMatch(offer -> offer.insert().equals(text.substring(offer.from(), caret))
                        || (offer.from() == caret && !text.startsWith(".", caret - 1)));
        return complete && !asked
                ? List.of()
                : found.stream()
                        .map(offer -> new Offer(
                                offer.label(),
                                "",
                                offer.type(),
                                () -> field.replaceText(offer.from(), caret, offer.insert())))
                        .toList();
    }
}
