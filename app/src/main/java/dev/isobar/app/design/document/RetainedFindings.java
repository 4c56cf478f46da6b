package dev.isobar.app.design.document;

import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Caveat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the background check has found and an edit leaves in place, since it would otherwise flicker at each edit. */
final class RetainedFindings {
    private RetainedFindings() {}

    /** The background check's caveats at unchanged components. */
    static Map<String, Caveat> caveats(CheckedTopology before, Topology now) {
        Map<String, Caveat> retained = new HashMap<>();
        before.components()
                .forEach((id, card) -> card.foundCaveat()
                        .filter(caveat -> before.topology().component(id).equals(now.component(id)))
                        .ifPresent(caveat -> retained.put(id, caveat)));
        return retained;
    }

    /** The background check's problems at unchanged components. */
    static List<Problem> problems(CheckedTopology before, CheckedTopology after) {
        Set<Problem> found = Set.copyOf(after.problems());
        return before.problems().stream()
                .filter(problem -> !found.contains(problem) && isUnchanged(problem.place(), before, after))
                .toList();
    }

    private static boolean isUnchanged(Place place, CheckedTopology before, CheckedTopology after) {
        if (place instanceof Place.AtShared) {
            return before.shared().equals(after.shared());
        }
        if (place instanceof Place.AtConfig && place.owner().isEmpty()) {
            return before.config().equals(after.config());
        }
        return (place instanceof Place.AtProperty || place instanceof Place.AtConfig)
                && place.owner().flatMap(before::component).equals(place.owner().flatMap(after::component));
    }
}
