package dev.isobar.workflows.compare;

import dev.isobar.api.process.NewestClass;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.diff.TopologyOutline;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.compiler.Planner;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.project.WorkerJava;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.clusters.TopologyNames;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.compiled.TopologyOpener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares a drawing with what is deployed under its name. It blocks. It builds the drawing's jar, and runs none of its code. */
public record Comparer(DrawingBuilder builder, Clusters clusters) {
    /** With no {@code profile}, the cluster is the sandbox or is known only by its address. */
    public Comparison compare(
            Topology drawing, Bindings bindings, TargetCluster target, Optional<ClusterProfile> profile)
            throws ClusterException, IOException, InterruptedException {
        Cluster cluster = target.cluster();
        WorkerLocation workers = target.isSandbox() ? WorkerLocation.HERE : WorkerLocation.ELSEWHERE;
        TopologyReading reading = cluster.read(latestRun(cluster, drawing).id());
        CheckedTopology checked = builder.verify(
                profile.map(known -> clusters.adapt(drawing, known)).orElse(drawing), bindings, workers);
        TopologyOutline<Wire.Id> drawn = DrawingOutline.of(checked, Planner.plan(checked));
        List<String> limits = new ArrayList<>();
        try (OpenedTopology opened = TopologyOpener.running(cluster, reading);
                TempFolder scratch = new TempFolder()) {
            boolean hasDrawing = opened.drawing().isPresent() && opened.plan().isPresent();
            TopologyOutline<Wire.Id> deployed = hasDrawing
                    ? DrawingOutline.of(
                            Checker.check(opened.drawing().get(), Bindings.defaults(bindings.project())),
                            opened.plan().get())
                    : DrawingOutline.of(reading, opened.plan(), drawn.config().keySet());
            Optional<CodeChanges> code = Optional.empty();
            if (!hasDrawing) {
                limits.add("Properties and code are not compared: "
                        + (opened.submission().isPresent()
                                ? "the deployed jar has no drawing in it."
                                : "Nimbus did not give the deployed jar."));
            } else if (!checked.canRun()) {
                limits.add("Code and input files are not compared while the drawing has errors.");
            } else {
                try {
                    Path jar = opened.submission().orElseThrow().jar();
                    code = Optional.of(new CodeChanges(
                            jar, builder.forWorkersOn(javaOf(jar)).pack(checked, workers, scratch.folder())));
                } catch (IOException e) {
                    limits.add("Code and input files are not compared. " + e.getMessage());
                }
            }
            return new Comparison(
                    reading.summary(),
                    opened,
                    checked,
                    DrawingOutline.diff(DrawingOutline.sizedAs(deployed, reading), drawn, hasDrawing),
                    code.map(changes -> changes.claimedBy(checked)).orElse(Map.of()),
                    code.map(CodeChanges::rest).orElse(List.of()),
                    limits);
        }
    }

    /** The topology that has the drawing's name, or else the latest that has the time added to that name. */
    private static TopologySummary latestRun(Cluster cluster, Topology drawing) throws ClusterException {
        return cluster.topologies().stream()
                .filter(topology -> TopologyNames.isRunOf(drawing, topology.name()))
                .max(Comparator.comparing(
                                (TopologySummary topology) -> TopologyNames.isNameOf(drawing, topology.name()))
                        .thenComparing(TopologySummary::name))
                .orElseThrow(() -> new ClusterException(
                        "No topology named " + TopologyCompiler.stormName(drawing.name()) + " is running there."));
    }

    /** The same source gives other bytes for another release. */
    private static WorkerJava javaOf(Path deployed) throws IOException {
        int release = Math.max(
                Javac.BASE_RELEASE,
                NewestClass.in(deployed).map(NewestClass::java).orElse(0));
        return new WorkerJava(release, "The deployed jar is built for Java " + release + ".");
    }
}
