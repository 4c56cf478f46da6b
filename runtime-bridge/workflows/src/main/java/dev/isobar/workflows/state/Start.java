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
public record Start(Mode mode, Set<String> freshCards) {
    public static final Start CARRY = new Start(Mode.CARRY, Set.of());
    public static final Start FRESH = new Start(Mode.FRESH, Set.of());
    public static final Start REREAD = new Start(Mode.REREAD, Set.of());
    public static final Start FLUSH = new Start(Mode.FLUSH, Set.of());

    public Start {
        freshCards = Collections.unmodifiableSet(new TreeSet<>(freshCards));
    }

    public static Start carryingAllBut(Collection<String> cards) {
        return new Start(Mode.CARRY, Set.copyOf(cards));
    }

    /** Whether every card starts from nothing. */
    public boolean isClean() {
        return mode == Mode.FRESH || mode == Mode.REREAD;
    }
}
