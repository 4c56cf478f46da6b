package dev.isobar.compiler.simulation;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides when a fault strikes, and counts them. Each schedule leaves out about half of the kinds, since one kind can hide
 * what another would do.
 */
final class Faults {
    private final Random random;
    private final Timeline time;
    private final Set<Fault> chosen = EnumSet.noneOf(Fault.class);
    private final Map<Fault, Long> outageEnds = new EnumMap<>(Fault.class);
    private final Map<Fault, Integer> counts = new EnumMap<>(Fault.class);
    private boolean calm;

    Faults(Random random, Timeline time) {
        this.random = random;
        this.time = time;
        Stream.of(Fault.values()).filter(unused -> random.nextBoolean()).forEach(chosen::add);
    }

    boolean include(Set<Fault> kinds) {
        return chosen.containsAll(kinds);
    }

    boolean strikes(Fault fault) {
        return strikes(fault, fault.chance);
    }

    boolean strikes(Fault fault, double chance) {
        boolean strikes = !calm && chosen.contains(fault) && random.nextDouble() < chance;
        if (strikes) {
            count(fault);
        }
        return strikes;
    }

    void count(Fault fault) {
        counts.merge(fault, 1, Integer::sum);
    }

    void beginOutage(Fault outage, long millis) {
        outageEnds.put(outage, time.now() + millis);
    }

    boolean isUnderWay(Fault outage) {
        return time.now() < outageEnds.getOrDefault(outage, 0L);
    }

    /** No more strike, so that the run must now get on. */
    void cease() {
        calm = true;
    }

    void resume() {
        calm = false;
    }

    Map<Fault, Integer> counts() {
        return counts;
    }
}
