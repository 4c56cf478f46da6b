package dev.isobar.model.check;

import dev.isobar.model.Place;

/** Something wrong with a drawing. An error stops a run; a warning does not. */
public record Problem(Severity severity, Place place, String message) {
    public enum Severity {
        ERROR,
        WARNING
    }

    public static Problem error(Place place, String message) {
        return new Problem(Severity.ERROR, place, message);
    }

    public static Problem warning(Place place, String message) {
        return new Problem(Severity.WARNING, place, message);
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** The message, led by the component or the line that it is about. */
    public String sentence() {
        if (place instanceof Place.InFile at) {
            return at.file().getFileName() + ":" + at.line() + ": " + message;
        }
        return place.owner().map(id -> id + ": " + message).orElse(message);
    }
}
