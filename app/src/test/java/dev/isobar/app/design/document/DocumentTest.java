package dev.isobar.app.design.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Component;
import dev.isobar.model.Position;
import dev.isobar.model.catalog.window.CountType;
import dev.isobar.model.edit.Edits;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DocumentTest {
    private final Document document = Document.untitled("shop", Path.of("").toAbsolutePath());

    private void add(String id) {
        document.add(id, Edits.add(Component.of(id, CountType.TYPE), new Position(0, 0)));
    }

    private String lastingIdAfterRename(String id, String newId) {
        document.rename(id, newId, topology -> Selection.NONE);
        return document.topology().component(newId).orElseThrow().lastingId();
    }

    @Test
    void aCardKeepsItsLastingIdFromItsFirstRunOn() {
        add("count");
        assertThat(lastingIdAfterRename("count", "a")).isEqualTo("a");
        assertThat(lastingIdAfterRename("a", "b")).isEqualTo("b");

        document.handOver();

        assertThat(lastingIdAfterRename("b", "c")).isEqualTo("b");
    }

    @Test
    void aPastedCardKeepsItsLastingIdAndANewOneDoesNotTakeIt() {
        add("count");
        document.undo();
        document.apply(Edits.add(Component.of("count", CountType.TYPE), new Position(0, 0)));
        assertThat(lastingIdAfterRename("count", "pasted")).isEqualTo("count");

        add("new");
        assertThat(lastingIdAfterRename("new", "count")).isEqualTo("new");
    }
}
