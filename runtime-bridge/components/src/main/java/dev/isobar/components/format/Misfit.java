package dev.isobar.components.format;

import dev.isobar.api.BadValueException;

/** A value that does not fit its type. It gathers the value's path, such as {@code items[2].price}, on its way out. */
public final class Misfit extends Exception {
    private static final long serialVersionUID = 1;

    private final String path;

    public Misfit(String reason) {
        this("", reason);
    }

    public Misfit(BadValueException cause) {
        this(BadValueException.reason(cause));
    }

    private Misfit(String path, String reason) {
        super(reason, null, false, false);
        this.path = path;
    }

    public Misfit inField(String name) {
        return new Misfit("." + name + path, String.valueOf(getMessage()));
    }

    /** Items count from 0, as in an expression. */
    public Misfit inItem(int index) {
        return new Misfit("[" + index + "]" + path, String.valueOf(getMessage()));
    }

    public BadValueException rejection() {
        return new BadValueException(
                path.isEmpty() ? String.valueOf(getMessage()) : path.substring(1) + ": " + getMessage());
    }
}
