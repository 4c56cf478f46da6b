package dev.isobar.app.design.code;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.background.Background;
import dev.isobar.compiler.project.ComponentFinder;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.own.CodeType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.Recipe;
import java.util.Optional;
import java.util.function.Consumer;

/** Asks a card's class for its streams, in a JVM of its own, and makes them the card's ports. */
public record StreamDiscovery(Document document, ComponentFinder finder, Background background) {
    /** {@code finished} gets the reason for a failure, or an empty string on success. */
    public void read(String id, Consumer<String> finished) {
        document.commitTyping();
        CheckedTopology checked = document.checkedNow();
        CheckedComponent card = checked.component(id).orElseThrow();
        background.run(
                () -> finder.declaredStreams(checked, card),
                streams -> {
                    document.commitTyping();
                    Optional<Value> classNow = document.topology().component(id).map(now -> now.value(Recipe.CLASS));
                    if (classNow.equals(Optional.of(card.component().value(Recipe.CLASS)))) {
                        Property table = ((CodeType) card.type()).streamTable();
                        document.apply(Edits.setProperty(id, table, OutputStreamRow.table(streams))
                                .named("Read the streams of " + id));
                    }
                    finished.accept("");
                },
                failure -> finished.accept(failure.lines().limit(2).collect(joining(" "))));
    }
}
