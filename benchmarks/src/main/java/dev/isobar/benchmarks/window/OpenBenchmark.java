package dev.isobar.benchmarks.window;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.design.designer.Designer;
import dev.isobar.app.design.document.DiskCopy;
import dev.isobar.app.design.document.Document;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.workflows.build.DrawingBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The time from a file with no positions to a drawn canvas whose expressions javac has checked. */
public final class OpenBenchmark implements Benchmark {
    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        HeadlessWindow window = new HeadlessWindow();
        Bench.Side large = side(window, Mesh.LARGE, bench);
        Bench.Side small = side(window, Mesh.SMALL, bench);
        // Warm-up, so that the first side does not pay for loading the classes that both use.
        large.trial().measure();
        List<Series> times = bench.alternate(5, large, small);
        return List.of(new Ratio("Open, check and lay out", "ms", times.get(0), times.get(1)));
    }

    private static Bench.Side side(HeadlessWindow window, Mesh mesh, Bench bench) throws IOException {
        Path file = mesh.write(bench.scratch());
        return new Bench.Side(mesh.name(), () -> 1000 * Bench.seconds(() -> open(window, mesh, file)));
    }

    private static void open(HeadlessWindow window, Mesh mesh, Path file) throws IOException {
        DiskCopy copy = DiskCopy.read(file);
        Document document = HeadlessWindow.onFxThread(() -> Document.of(copy));
        CanvasView canvas = HeadlessWindow.onFxThread(() -> new Designer(document).canvas());
        window.show(canvas);
        // A new builder, since a builder caches the expressions that it has checked.
        CheckedTopology checked =
                new DrawingBuilder().verify(document.topology(), document.bindings(), WorkerLocation.HERE);
        window.frames(1, frame -> document.verified(checked));
        if (!checked.canRun()
                || canvas.diagram().cards().size() != mesh.components()
                || canvas.diagram().links().size() != mesh.wires()) {
            throw new IllegalStateException(file + " did not open whole: " + checked.problems());
        }
    }
}
