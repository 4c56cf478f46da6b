package dev.isobar.app.operate.compare;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.design.designer.Diagrams;
import dev.isobar.app.operate.compare.Differences.Difference;
import dev.isobar.app.operate.compiled.CompiledDiagram;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.compiler.Planner;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.workflows.DrawingBuilder;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.compiled.TopologyOpener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A drawing set against what is deployed.
 *
 * @param diagram the drawing, with what it has lost put back, and a mark on each difference
 * @param limits what could not be compared, a sentence each
 */
record DeployedComparison(TopologySummary deployed, Diagram diagram, Differences differences, List<String> limits) {
    /** Blocks. It builds the drawing's jar, and runs none of its code. */
    static DeployedComparison of(
            Cluster cluster, Topology topology, Bindings bindings, WorkerLocation workers, DrawingBuilder builder)
            throws ClusterException, IOException, InterruptedException {
        TopologyReading reading = cluster.read(
                find(cluster, TopologyCompiler.stormName(topology.name())).id());
        CheckedTopology checked = builder.verify(topology, bindings, workers);
        Outline drawn = Outline.of(checked, Planner.plan(checked));
        List<String> limits = new ArrayList<>();
        try (OpenedTopology opened = TopologyOpener.running(cluster, reading);
                TempFolder scratch = new TempFolder()) {
            Differences differences;
            if (opened.drawing().isEmpty() || opened.plan().isEmpty()) {
                limits.add("Properties and code are not compared: "
                        + (opened.submission().isPresent()
                                ? "the deployed jar has no drawing in it."
                                : "Nimbus did not give the deployed jar."));
                differences = Differences.between(
                        Outline.of(reading, opened.plan(), drawn.config().keySet()), drawn, false, Map.of());
            } else {
                Outline before = Outline.of(
                                Checker.check(opened.drawing().get(), Bindings.defaults(bindings.project())),
                                opened.plan().get())
                        .sizedAs(reading);
                Optional<CodeChanges> code = Optional.empty();
                try {
                    if (checked.canRun()) {
                        code = Optional.of(new CodeChanges(
                                opened.submission().orElseThrow().jar(),
                                builder.pack(checked, workers, scratch.folder())));
                    } else {
                        limits.add("Code and input files are not compared while the drawing has errors.");
                    }
                } catch (IOException e) {
                    limits.add("Code and input files are not compared. " + e.getMessage());
                }
                differences = Differences.between(
                                before,
                                drawn,
                                true,
                                code.map(changes -> changes.claimedBy(checked)).orElse(Map.of()))
                        .plus(code.map(CodeChanges::rest).orElse(List.of()));
            }
            return new DeployedComparison(
                    reading.summary(),
                    overlay(Diagrams.of(checked), CompiledDiagram.of(opened), differences),
                    differences,
                    limits);
        }
    }

    /** The topology of that name, or else the latest that has the time added to it. */
    private static TopologySummary find(Cluster cluster, String name) throws ClusterException {
        return cluster.topologies().stream()
                .filter(topology -> topology.name().matches(Pattern.quote(name) + "(-\\d{8}-\\d{6})?"))
                .max(Comparator.comparing(
                                (TopologySummary topology) -> topology.name().equals(name))
                        .thenComparing(TopologySummary::name))
                .orElseThrow(() -> new ClusterException("No topology named " + name + " is running there."));
    }

    private static Diagram overlay(Diagram drawn, Diagram deployed, Differences differences) {
        List<DiagramCard> cards = new ArrayList<>();
        drawn.cards()
                .values()
                .forEach(card -> cards.add(
                        marked(card, differences.cards().get(card.id()), ports(card, deployed, differences))));
        // A removed card goes to a row below the drawing, where no wire of the drawing runs.
        int row = drawn.cards().values().stream()
                        .mapToInt(card -> card.position().y())
                        .max()
                        .orElse(0)
                + DiagramCard.HEIGHT
                + 4 * Diagram.GRID;
        for (DiagramCard card : deployed.cards().values()) {
            if (!drawn.cards().containsKey(card.id()) && differences.cards().containsKey(card.id())) {
                Position place = Diagram.of(cards, List.of())
                        .freePlace(new Position(card.position().x(), row));
                cards.add(marked(card.at(place), differences.cards().get(card.id()), card.streams()));
            }
        }
        Map<Wire.Id, DiagramWire> links = new LinkedHashMap<>();
        drawn.links().forEach(link -> links.put(link.id(), link));
        deployed.links().stream()
                .filter(link -> differences.wires().containsKey(link.id()))
                .forEach(link -> links.putIfAbsent(link.id(), link));
        links.replaceAll((id, link) ->
                new DiagramWire(id, link.label(), marker(differences.wires().get(id)), link.fused()));
        return Diagram.of(cards, List.copyOf(links.values())).with(List.of(), drawn.schemas());
    }

    /** Its own, and those that only a removed wire starts from. */
    private static List<String> ports(DiagramCard card, Diagram deployed, Differences differences) {
        return Stream.concat(
                        card.streams().stream(),
                        deployed.wiresAt(card.id())
                                .filter(wire -> wire.from().equals(card.id())
                                        && differences.wires().containsKey(wire))
                                .map(Wire.Id::stream))
                .distinct()
                .toList();
    }

    /** The change is spelled out on the card, in place of its fields. */
    private static DiagramCard marked(DiagramCard card, @Nullable Difference difference, List<String> streams) {
        Optional<Difference> found = Optional.ofNullable(difference);
        return new DiagramCard(
                card.id(),
                card.position(),
                card.role(),
                card.icon(),
                found.map(shown -> shown.change().word() + " · " + card.kind()).orElse(card.kind()),
                card.executors(),
                card.summary(),
                found.map(Difference::details)
                        .filter(details -> !details.isEmpty())
                        .map(details -> String.join("; ", details))
                        .orElse(card.fields()),
                streams,
                marker(difference),
                card.caveat());
    }

    private static Optional<Marker> marker(@Nullable Difference difference) {
        return Optional.ofNullable(difference)
                .map(found -> Marker.of(
                        found.change(), (found.change().word() + "\n" + String.join("\n", found.details())).strip()));
    }
}
