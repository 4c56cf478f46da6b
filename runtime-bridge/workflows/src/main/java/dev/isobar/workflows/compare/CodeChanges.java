package dev.isobar.workflows.compare;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.diff.TopologyDiff;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The classes, scripts and input files that differ between a deployed jar and a new build. */
final class CodeChanges {
    /** Jar entries that are generated from the drawing. They are skipped, since the drawings are compared directly. */
    private static final Pattern DERIVED = Pattern.compile("topologies/\\w+Topology(\\$.*)?\\.class|META-INF/.*|.*/");

    private static final int MOST_NAMED = 4;

    private final Set<String> changed = new TreeSet<>();

    CodeChanges(Path deployed, Path built) throws IOException {
        TopologyDiff.betweenJars(deployed, built).stream()
                .filter(entry -> entry.kind() == TopologyDiff.Kind.CHANGED
                        && !DERIVED.matcher(entry.key()).matches())
                .forEach(entry -> changed.add(entry.key()));
    }

    /** The changes that belong to a card, by its id. Call it before {@link #rest}, which then leaves them out. */
    Map<String, List<String>> claimedBy(CheckedTopology checked) {
        Map<String, List<String>> byCard = new HashMap<>();
        Set<String> claimed = new HashSet<>();
        for (CheckedComponent card : checked.components().values()) {
            owned(checked, card).forEach((what, entries) -> {
                List<String> own = changed.stream().filter(entries).toList();
                if (!own.isEmpty()) {
                    byCard.computeIfAbsent(card.id(), id -> new ArrayList<>()).add("its " + what + " has changed");
                    claimed.addAll(own);
                }
            });
        }
        changed.removeAll(claimed);
        return byCard;
    }

    List<String> rest() {
        List<String> lines = new ArrayList<>();
        List<String> others = changed.stream()
                .filter(entry -> !entry.startsWith("dev/isobar/"))
                .toList();
        if (others.size() < changed.size()) {
            lines.add("The built-in components are of another release of Isobar");
        }
        if (!others.isEmpty()) {
            lines.add("Changed in the jar: " + others.stream().limit(MOST_NAMED).collect(joining(", "))
                    + (others.size() > MOST_NAMED ? " and " + (others.size() - MOST_NAMED) + " more" : ""));
        }
        return lines;
    }

    private static Map<String, Predicate<String>> owned(CheckedTopology checked, CheckedComponent card) {
        if (card.type().origin() == CodeOrigin.JAVA_CLASS) {
            String path = card.values().text(Recipe.CLASS).strip().replace('.', '/');
            return Map.of(
                    "class",
                    entry -> (entry.replace('$', '/').replaceFirst("\\.class$", "") + "/").startsWith(path + "/"));
        }
        if (card.type().origin() == CodeOrigin.SCRIPT) {
            return Map.of("script", ("resources/" + card.values().text(ScriptType.SCRIPT))::equals);
        }
        Set<String> inputs = card.files(Property.Kind.INPUT_FILE).values().stream()
                .flatMap(file ->
                        WorkerLocation.ELSEWHERE.shipped(checked.bindings().project(), file).stream())
                .flatMap(shipped -> shipped.files().keySet().stream())
                .collect(Collectors.toSet());
        return Map.of("input file", inputs::contains);
    }
}
