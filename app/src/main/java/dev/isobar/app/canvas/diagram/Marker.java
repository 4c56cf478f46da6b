package dev.isobar.app.canvas.diagram;

/** Says that something is wrong with a card or wire: an error, or else a warning. */
public record Marker(boolean error, String text) {}
