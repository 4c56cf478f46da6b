package dev.isobar.api;

/** A {@link KeyedStep} that stores a value under another name than the user knows it by. */
public interface NamedState {
    /** The name to show for a stored value. */
    String shownName(String stored);
}
