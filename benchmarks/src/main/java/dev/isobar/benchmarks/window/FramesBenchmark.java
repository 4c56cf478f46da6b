package dev.isobar.benchmarks.window;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.design.designer.Designer;
import dev.isobar.app.design.document.DiskCopy;
import dev.isobar.app.design.document.Document;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.PickResult;

/** The time of a frame while a drawing is panned, has a card dragged, or gets new live figures. */
public final class FramesBenchmark implements Benchmark {
    private static final int FRAMES = 30;
    private static final Point2D MIDDLE = new Point2D(HeadlessWindow.WIDTH / 2.0, HeadlessWindow.HEIGHT / 2.0);

    private enum Gesture {
        PAN("Pan"),
        DRAG("Drag"),
        LIVE("Live update");

        private final String label;

        Gesture(String label) {
            this.label = label;
        }
    }

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        HeadlessWindow window = new HeadlessWindow();
        Drawing large = Drawing.of(window, Mesh.LARGE, bench);
        Drawing small = Drawing.of(window, Mesh.SMALL, bench);
        List<Ratio> rows = new ArrayList<>();
        for (boolean allInView : List.of(true, false)) {
            for (Gesture gesture : Gesture.values()) {
                // Warm-up, so that the first side does not pay for JIT-compiling the code that both use.
                large.measure(gesture, allInView);
                List<Series> times = bench.alternate(
                        5,
                        new Bench.Side(Mesh.LARGE.name(), () -> large.measure(gesture, allInView)),
                        new Bench.Side(Mesh.SMALL.name(), () -> small.measure(gesture, allInView)));
                String what = gesture.label + (allInView ? ", all in view" : ", at 100%");
                rows.add(new Ratio(what, "ms", times.get(0), times.get(1)));
            }
        }
        return rows;
    }

    private record Drawing(HeadlessWindow window, Document document, CanvasView canvas) {
        static Drawing of(HeadlessWindow window, Mesh mesh, Bench bench) throws IOException {
            DiskCopy copy = DiskCopy.read(mesh.write(bench.scratch()));
            return HeadlessWindow.onFxThread(() -> {
                Document document = Document.of(copy);
                return new Drawing(window, document, new Designer(document).canvas());
            });
        }

        double measure(Gesture gesture, boolean allInView) {
            window.show(canvas);
            window.frames(1, frame -> {
                document.undo();
                canvas.show(gesture == Gesture.LIVE ? figures(0) : Figures.NONE);
                canvas.fit();
                if (!allInView) {
                    canvas.zoomToActualSize();
                }
            });
            return switch (gesture) {
                case PAN -> pan();
                case DRAG -> drag();
                case LIVE -> live();
            };
        }

        private double pan() {
            Point2D before = canvas.inScene(Point2D.ZERO);
            double time = dragFrom(MIDDLE, MouseButton.SECONDARY);
            if (canvas.inScene(Point2D.ZERO).equals(before)) {
                throw new IllegalStateException("The view did not move");
            }
            return time;
        }

        private double drag() {
            Point2D card = canvas.diagram().cards().values().stream()
                    .map(DiagramCard::middle)
                    .map(canvas::inScene)
                    .min(Comparator.comparingDouble(MIDDLE::distance))
                    .orElseThrow();
            double time = dragFrom(card, MouseButton.PRIMARY);
            if (!document.unsaved().getValue()) {
                throw new IllegalStateException("No card moved");
            }
            return time;
        }

        private double live() {
            List<Figures> updates =
                    IntStream.rangeClosed(1, FRAMES).mapToObj(this::figures).toList();
            return window.frames(FRAMES, frame -> canvas.show(updates.get(frame)));
        }

        /** The press and the release are among the frames. Each step is longer than the grid's, so that snapping never cancels it. */
        private double dragFrom(Point2D start, MouseButton button) {
            IntFunction<Point2D> pointer = frame -> start.add(21 * frame, frame % 2 * 21);
            return window.frames(FRAMES, frame -> {
                EventType<MouseEvent> type = frame == 0
                        ? MouseEvent.MOUSE_PRESSED
                        : frame < FRAMES - 1 ? MouseEvent.MOUSE_DRAGGED : MouseEvent.MOUSE_RELEASED;
                Point2D at = pointer.apply(frame < FRAMES * 2 / 3 ? frame : FRAMES * 4 / 3 - frame);
                canvas.fireEvent(new MouseEvent(
                        type,
                        at.getX(),
                        at.getY(),
                        at.getX(),
                        at.getY(),
                        button,
                        1,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        new PickResult(canvas, at.getX(), at.getY())));
            });
        }

        /** Every number differs from the update before, and an error moves on to another card. */
        private Figures figures(int update) {
            Diagram diagram = canvas.diagram();
            String failing = "step-" + (update * 37 + 55) % diagram.cards().size();
            List<Double> trend =
                    IntStream.range(0, 30).mapToObj(n -> 1.0 + (n + update) % 7).toList();
            return new Figures(
                    diagram.cards().keySet().stream()
                            .collect(toMap(
                                    id -> id,
                                    id -> new Figures.OfCard(
                                            (20_000 + update * 611) + " acked",
                                            (600 + update) + "/s",
                                            update % 9 + ".5 ms",
                                            OptionalDouble.of(update % 10 / 10.0),
                                            trend,
                                            "",
                                            Optional.of("Timed out").filter(error -> id.equals(failing)),
                                            Optional.of(
                                                    id.equals(failing)
                                                            ? new Figures.Activity(
                                                                    Figures.Activity.Kind.BUSY, "busy 95%")
                                                            : new Figures.Activity(
                                                                    Figures.Activity.Kind.IDLE,
                                                                    "idle 9" + update % 10 + "%")),
                                            ""))),
                    diagram.links().stream()
                            .collect(toMap(
                                    DiagramWire::id,
                                    wire -> new Figures.OfWire(
                                            String.valueOf(20_000 + update * 611),
                                            (600 + update) + "/s",
                                            600 + update,
                                            Optional.of(new Figures.Queue("queue " + update % 7, false))))),
                    false);
        }
    }
}
