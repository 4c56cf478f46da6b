package dev.isobar.model;

/** Words on the drawing for its readers. Storm never sees them. */
public record Note(String text, Position position) {
    public Note moved(int dx, int dy) {
        return new Note(text, position.plus(dx, dy));
    }
}
