package dev.isobar.model;

/** The top left corner of a card, in canvas pixels at 100% zoom. */
public record Position(int x, int y) {
    public Position plus(int dx, int dy) {
        return new Position(x + dx, y + dy);
    }
}
