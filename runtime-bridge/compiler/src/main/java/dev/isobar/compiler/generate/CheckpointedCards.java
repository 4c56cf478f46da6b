package dev.isobar.compiler.generate;

import dev.isobar.engine.deployment.Manifest;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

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
        for (CheckedComponent card : checked.components().values()) {
            if (card.isStateful()) {
                roles.put(card.id(), Manifest.Role.STATEFUL);
            } else if (card.type().hasPositions(card.values())) {
                roles.put(card.id(), Manifest.Role.SOURCE);
            } else if (replays
                    && (card.type().answersCanChange(card.values())
                            || card.type().isExact(card.values()))) {
                roles.put(card.id(), Manifest.Role.REPLAY_FILTER);
            }
        }
    }

    /** Whether it is a sink that must get all the rows of a key in one task. */
    static boolean isPartitionedByKey(CheckedComponent card) {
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

    /** The role of each card by its id, each after the cards that feed it. */
    Map<String, Manifest.Role> roles() {
        return roles;
    }

    /** The settings that the manifest lists for a card, in the order of their labels. */
    Map<String, ResolvedText> signature(CheckedComponent card) {
        Map<String, ResolvedText> signature = new TreeMap<>(card.type()
                .signature(card.input().orElseThrow(), withinProject(card))
                .with("type", card.type().about().id())
                .settings());
        signature.values().removeIf(setting -> setting.text().isEmpty());
        return signature;
    }

    /** Makes the paths of input files relative, so that moving the project does not change the signature. */
    private Values withinProject(CheckedComponent card) {
        String project = checked.bindings().project() + File.separator;
        Map<Property, Value> values = new HashMap<>();
        for (Property property : card.files(Property.Kind.INPUT_FILE).keySet()) {
            String path = card.values().text(property);
            if (path.startsWith(project)) {
                values.put(
                        property,
                        new Value.Text(path.substring(project.length()).replace(File.separatorChar, '/')));
            }
        }
        return card.values().with(values);
    }
}
