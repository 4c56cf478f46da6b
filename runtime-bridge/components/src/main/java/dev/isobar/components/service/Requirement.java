package dev.isobar.components.service;

import dev.isobar.api.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What a card needs of its service in order to run, such as a driver, or a column for each field. */
public interface Requirement {
    /** What is lacking. */
    enum Kind {
        /** The remedy is a library's Maven coordinates. */
        DRIVER,
        /** The remedy is the statements that add them. */
        COLUMNS,
        /** Another card may be about to create it. */
        TABLE,
        /** Something that only the user can mend. */
        OTHER
    }

    /** {@code remedy} is empty where Isobar has none to offer. */
    record Shortfall(Kind kind, String message, List<String> remedy) {}

    /**
     * Changes nothing.
     *
     * @param workersAreHere whether a path or {@code localhost} means the same to the workers as to this process
     * @throws IOException if the service cannot be asked from here, which says nothing about the workers
     */
    Optional<Shortfall> check(Secrets secrets, boolean workersAreHere) throws IOException;

    /** Adds the missing columns. Fails with no change if that takes a statement that the user has not agreed to. */
    void addColumns(Secrets secrets, Predicate<String> agreed) throws IOException;
}
