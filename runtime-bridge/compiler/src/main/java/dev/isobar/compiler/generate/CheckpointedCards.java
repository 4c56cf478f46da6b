package dev.isobar.compiler.generate;

import dev.isobar.engine.deployment.Manifest;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.UpstreamCards;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which cards of a drawing keep checkpoints, and what the manifest says of each. */
final class CheckpointedCards {
    private final CheckedTopology checked;
    private final Map<String, Manifest.Role> roles = new LinkedHashMap<>();

    CheckpointedCards(CheckedTopology checked) {
        this.checked = checked;
        if (!checked.hasCheckpoints()) {
            return;
        }
        boolean replays = checked.hasAckers();
        // A replay with another answer could have another key, and so reach a key group that does not know its id.
        Set<String> beforeKeys =
                WirePaths.leadingTo(checked, card -> card.isStateful() || (isDealtByKey(card) && card.tasks() > 1));
        for (CheckedComponent card : checked.components().values()) {
            boolean recorded = card.type().answersCanChange(card.values()) && beforeKeys.contains(card.id());
            if (card.isStateful()) {
                roles.put(card.id(), Manifest.Role.STATEFUL);
            } else if (card.type().hasPositions(card.values())) {
                roles.put(card.id(), Manifest.Role.SOURCE);
            } else if (replays && (recorded || card.type().isExact(card.values()))) {
                roles.put(card.id(), Manifest.Role.REPLAY_FILTER);
            }
        }
    }

    /** Whether it is a sink that must get all the rows of a key in one task. */
    static boolean isDealtByKey(CheckedComponent card) {
        return card.role() == ComponentType.Role.SINK
                && (card.type().overwrites(card.values())
                        || !card.type().orderKey(card.values()).isEmpty());
    }

    boolean isEmpty() {
        return roles.isEmpty();
    }

    boolean contains(CheckedComponent card) {
        return roles.containsKey(card.id());
    }

    /** Each after those that feed it. */
    List<Manifest.Card> inManifest() {
        return roles.entrySet().stream()
                .map(entry -> describe(checked.component(entry.getKey()).orElseThrow(), entry.getValue()))
                .toList();
    }

    private Manifest.Card describe(CheckedComponent card, Manifest.Role role) {
        Map<String, String> signature =
                new HashMap<>(card.type().signature(card.input().orElseThrow(), withinProject(card)));
        signature.values().removeIf(String::isEmpty);
        signature.put("type", card.type().about().id());
        return new Manifest.Card(
                card.id(),
                card.component().lastingId(),
                role,
                signature,
                UpstreamCards.sourcesOf(checked, card).stream()
                        .map(CheckedComponent::id)
                        .sorted()
                        .toList());
    }

    /** An input file is the same one wherever its project is checked out. */
    private Values withinProject(CheckedComponent card) {
        String project = checked.bindings().project() + File.separator;
        Map<Property, Value> values = new HashMap<>(card.values().all());
        for (Property property : card.files(Property.Kind.INPUT_FILE).keySet()) {
            String path = card.values().text(property);
            if (path.startsWith(project)) {
                values.put(
                        property,
                        new Value.Text(path.substring(project.length()).replace(File.separatorChar, '/')));
            }
        }
        return new Values(values);
    }
}
