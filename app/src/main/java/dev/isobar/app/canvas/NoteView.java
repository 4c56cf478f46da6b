package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.state;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Note;
import dev.isobar.model.layout.CardSize;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.Label;

/** One note: as wide as a card, and as tall as its text. */
final class NoteView extends Label {
    NoteView(int index) {
        getStyleClass().add("note");
        setUserData(Selection.ofNote(index));
        setWrapText(true);
        setPrefWidth(CardSize.WIDTH);
    }

    void show(Note note) {
        setText(note.text().isBlank() ? "Empty note" : note.text());
        state(this, "blank", note.text().isBlank());
        relocate(note.position().x(), note.position().y());
    }

    Rectangle2D box() {
        return new Rectangle2D(getLayoutX(), getLayoutY(), CardSize.WIDTH, prefHeight(CardSize.WIDTH));
    }
}
