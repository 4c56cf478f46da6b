package dev.isobar.workflows.state;

import dev.isobar.engine.deployment.Resumption.Mode;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the user wants a new run to start from.
 *
 * @param freshCards with {@link Mode#CARRY}, the cards that start from nothing while the others go on
 */
public record StartMode(Mode mode, Set<String> freshCards) {
    public static final StartMode CARRY = new StartMode(Mode.CARRY, Set.of());
    public static final StartMode FRESH = new StartMode(Mode.FRESH, Set.of());
    public static final StartMode REREAD = new StartMode(Mode.REREAD, Set.of());
    public static final StartMode FLUSH = new StartMode(Mode.FLUSH, Set.of());

    public StartMode {
        freshCards = Collections.unmodifiableSet(new TreeSet<>(freshCards));
    }

    public static StartMode carryingAllBut(Collection<String> cards) {
        return new StartMode(Mode.CARRY, Set.copyOf(cards));
    }

    /** Whether every card starts from nothing. */
    public boolean isClean() {
        return mode == Mode.FRESH || mode == Mode.REREAD;
    }
}
