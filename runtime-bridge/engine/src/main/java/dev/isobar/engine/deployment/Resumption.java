package dev.isobar.engine.deployment;

import dev.isobar.components.probe.protocol.ConfigKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What state a run starts from, as the submitter sets it in the topology's config. By default a run continues from the
 * last one, or starts clean if there was none or all its sources had ended.
 *
 * @param freshCards the cards that start from nothing, while the others go on
 * @param savepoint for {@link Mode#ROLL_BACK}, the id of the run whose last state is restored
 * @param expectsState whether an earlier run is known to have left state, so that a store with none is a fault
 */
public record Resumption(Mode mode, Set<String> freshCards, String savepoint, boolean expectsState) {
    public static final Resumption USUAL = new Resumption(Mode.CARRY, Set.of(), "", false);

    /** Every key that {@link #config()} can set. They belong to one submit, and are no part of a build. */
    public static final Set<String> KEYS = Set.of(
            ConfigKeys.RESUME, ConfigKeys.RESUME_FRESH, ConfigKeys.RESUME_SAVEPOINT, ConfigKeys.RESUME_EXPECTS_STATE);

    public enum Mode {
        /** Goes on from the last run. */
        CARRY,

        /** Every card starts from nothing. Each source starts where its settings, or its consumer group, say. */
        FRESH,

        /** Every card starts from nothing, and each source from its beginning. */
        REREAD,

        /** Goes on from a savepoint. */
        ROLL_BACK,

        /** Goes on from the last run, reads nothing, and ends: so all windows close and all timers fire. */
        FLUSH
    }

    public Resumption {
        freshCards = Set.copyOf(freshCards);
    }

    public static Resumption of(Mode mode) {
        return new Resumption(mode, Set.of(), "", false);
    }

    public static Resumption in(Map<String, ?> config) {
        return new Resumption(
                config.get(ConfigKeys.RESUME) instanceof String mode ? Mode.valueOf(mode) : Mode.CARRY,
                config.get(ConfigKeys.RESUME_FRESH) instanceof List<?> cards
                        ? cards.stream().map(String::valueOf).collect(Collectors.toSet())
                        : Set.of(),
                config.get(ConfigKeys.RESUME_SAVEPOINT) instanceof String run ? run : "",
                config.get(ConfigKeys.RESUME_EXPECTS_STATE) instanceof Boolean expects && expects);
    }

    /** The entries to put into a topology's config, once it has none of {@link #KEYS}. */
    public Map<String, Object> config() {
        Map<String, Object> config =
                new HashMap<>(Map.of(ConfigKeys.RESUME, mode.name(), ConfigKeys.RESUME_EXPECTS_STATE, expectsState));
        if (!freshCards.isEmpty()) {
            config.put(ConfigKeys.RESUME_FRESH, freshCards.stream().sorted().toList());
        }
        if (!savepoint.isEmpty()) {
            config.put(ConfigKeys.RESUME_SAVEPOINT, savepoint);
        }
        return config;
    }
}
