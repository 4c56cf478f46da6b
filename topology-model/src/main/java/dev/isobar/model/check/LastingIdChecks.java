package dev.isobar.model.check;

import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds cards that would take the same state, as after a card was copied in a text editor. */
final class LastingIdChecks {
    private LastingIdChecks() {}

    static void check(Topology topology, List<Problem> problems) {
        Map<String, String> owners = new HashMap<>();
        for (Component card : topology.components()) {
            String other = card.mayHaveCheckpoints() ? owners.putIfAbsent(card.lastingId(), card.id()) : null;
            if (other != null) {
                problems.add(Problem.error(
                        new Place.AtComponent(card.id()),
                        "It shares the lasting id " + card.lastingId() + " with " + other
                                + ", so both would take the same state. In the topology's file, give the newer of the"
                                + " two a lasting-id of its own"));
            }
        }
    }
}
