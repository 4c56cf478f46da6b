package dev.isobar.model;

/** A text note on the canvas. It is not part of the topology that Storm gets. */
public record Note(String text, Position position) {
    public Note moved(int dx, int dy) {
        return new Note(text, position.plus(dx, dy));
    }
}
