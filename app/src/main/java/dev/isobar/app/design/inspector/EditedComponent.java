package dev.isobar.app.design.inspector;

import dev.isobar.app.design.document.Document;
import dev.isobar.model.Component;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The component that a form edits, followed through a change of its name. */
final class EditedComponent {
    private final Document document;
    private final BiConsumer<String, String> renamer;
    private final ExpressionEntry.Maker expressions;
    private CheckedComponent last;
    private String id;

    EditedComponent(
            Document document,
            CheckedComponent card,
            BiConsumer<String, String> renamer,
            ExpressionEntry.Maker expressions) {
        this.expressions = expressions;
        this.document = document;
        this.renamer = renamer;
        this.last = card;
        this.id = card.id();
    }

    Document document() {
        return document;
    }

    /** The component as it is now, or as it last was if it has been deleted. */
    CheckedComponent card() {
        last = document.checkedNow().component(id).orElse(last);
        return last;
    }

    ExpressionEntry.Maker expressions() {
        return expressions;
    }

    Component component() {
        return card().component();
    }

    /** As the user wrote it, or else the value that is in effect. */
    Value value(Property property) {
        return card().inferred().getOrDefault(property, component().value(property));
    }

    void set(Property property, Value value) {
        document.apply(Edits.setProperty(id, property, value));
    }

    /** Renames the component, or returns why the name is refused. */
    Optional<String> rename(String newId) {
        if (newId.equals(id)) {
            return Optional.empty();
        }
        Optional<String> fault = Component.faultInId(newId)
                .or(() -> Optional.of("Another component is named " + newId)
                        .filter(taken -> document.topology().hasId(newId)));
        if (fault.isEmpty()) {
            String before = id;
            id = newId;
            renamer.accept(before, newId);
        }
        return fault;
    }
}
