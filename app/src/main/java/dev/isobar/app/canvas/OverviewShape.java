package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.CardHealth;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.canvas.route.WireRoute;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Paint;

/** A card or wire as the {@link Overview} paints it. Equal shapes paint the same pixels. */
sealed interface OverviewShape {
    /** How far a shape may paint beyond its box. */
    double BLEED = 32;

    Rectangle2D box();

    void paint(GraphicsContext graphics, Function<OverviewColour, Paint> colours, double zoom);

    private static Optional<OverviewColour> colourOf(Optional<Marker> marker) {
        return marker.map(shown -> shown.error() ? OverviewColour.ERROR : OverviewColour.WARNING);
    }

    record OfWire(WireRoute route, OverviewColour colour, boolean fused) implements OverviewShape {
        static OfWire of(DiagramWire wire, WireRoute route, Selection selection, Figures figures) {
            Figures.OfWire live = figures.wires().get(wire.id());
            OverviewColour plain = live != null && live.perSecond() > 0 ? OverviewColour.FLOWING : OverviewColour.WIRE;
            OverviewColour colour = selection.wires().contains(wire.id())
                    ? OverviewColour.SELECTED
                    : colourOf(wire.marker()).orElse(plain);
            return new OfWire(route, colour, wire.fused());
        }

        @Override
        public Rectangle2D box() {
            return route.box();
        }

        @Override
        public void paint(GraphicsContext graphics, Function<OverviewColour, Paint> colours, double zoom) {
            List<Point2D> points = route.points();
            graphics.setStroke(colours.apply(colour));
            graphics.setLineWidth(fused ? 18 : Math.max(5, 0.6 / zoom));
            graphics.beginPath();
            Point2D last = points.get(0);
            graphics.moveTo(last.getX(), last.getY());
            for (int n = 1; n < points.size(); n++) {
                // Bends of under three pixels cost time and do not show.
                if (n == points.size() - 1 || points.get(n).distance(last) * zoom >= 3) {
                    last = points.get(n);
                    graphics.lineTo(last.getX(), last.getY());
                }
            }
            graphics.stroke();
        }
    }

    record OfCard(
            String name,
            List<String> figures,
            Rectangle2D box,
            OverviewColour tile,
            OverviewColour shade,
            boolean selected,
            Optional<OverviewColour> marker)
            implements OverviewShape {
        private static final double SMALLEST_TEXT_ZOOM = 0.2;
        private static final double SMALLEST_FIGURES_ZOOM = 0.3;
        /** In pixels of the screen. */
        private static final double LETTER = 6;

        private static final double LINE = 11;

        static boolean showsFigures(double zoom) {
            return zoom >= SMALLEST_FIGURES_ZOOM;
        }

        /** Figures that the zoom leaves no room for are left out, so that a change to them repaints nothing. */
        static OfCard of(DiagramCard card, Selection selection, Figures figures, double zoom) {
            Figures.OfCard live = figures.cards().get(card.id());
            CardHealth.Level health = live == null
                    ? CardHealth.Level.UNKNOWN
                    : CardHealth.of(live).level();
            return new OfCard(
                    card.id(),
                    live != null && showsFigures(zoom) ? List.of(live.rate(), health.word()) : List.of(),
                    card.bounds(),
                    switch (card.role()) {
                        case SOURCE -> OverviewColour.SOURCE;
                        case STEP -> OverviewColour.STEP;
                        case SINK -> OverviewColour.SINK;
                    },
                    switch (health) {
                        case UNKNOWN, WELL -> OverviewColour.SHADE;
                        case BUSY -> OverviewColour.BUSY;
                        case BACK_PRESSURED -> OverviewColour.FLOWING;
                        case FAULT -> OverviewColour.FAULT;
                    },
                    selection.cards().contains(card.id()),
                    live != null && live.error().isPresent()
                            ? Optional.of(OverviewColour.ERROR)
                            : colourOf(card.marker()));
        }

        @Override
        public void paint(GraphicsContext graphics, Function<OverviewColour, Paint> colours, double zoom) {
            if (selected) {
                fill(graphics, colours.apply(OverviewColour.HALO), -BLEED / 2);
            }
            Optional<OverviewColour> outline =
                    marker.or(() -> Optional.of(OverviewColour.SELECTED).filter(colour -> selected));
            fill(
                    graphics,
                    colours.apply(outline.orElse(OverviewColour.EDGE)),
                    -Math.min(BLEED, (outline.isPresent() ? 1.5 : 0.75) / zoom));
            fill(graphics, colours.apply(OverviewColour.CARD), 2);
            fill(graphics, colours.apply(shade), 2);
            graphics.setFill(colours.apply(tile));
            graphics.fillRect(box.getMinX(), box.getMinY(), Math.min(32, 3 / zoom), box.getHeight());
            if (zoom >= SMALLEST_TEXT_ZOOM) {
                graphics.setFill(colours.apply(OverviewColour.TEXT));
                write(graphics, zoom);
            }
            marker.ifPresent(colour -> {
                graphics.setFill(colours.apply(colour));
                graphics.fillOval(box.getMaxX() - 26, box.getMinY() - 22, 48, 48);
                graphics.setFill(colours.apply(OverviewColour.ON_COLOUR));
                graphics.fillRect(box.getMaxX() - 5, box.getMinY() - 12, 6, 18);
                graphics.fillRect(box.getMaxX() - 5, box.getMinY() + 11, 6, 6);
            });
        }

        /** Text keeps its size on the screen. */
        private void write(GraphicsContext graphics, double zoom) {
            int letters = (int) ((box.getWidth() * zoom - 6) / LETTER);
            int nameLines = Math.max(1, (int) (box.getHeight() * zoom / LINE) - figures.size());
            List<String> lines = new ArrayList<>(NameLines.of(name, nameLines, line -> line.length() <= letters));
            lines.addAll(figures);
            graphics.save();
            graphics.translate(box.getMinX(), box.getMinY() + box.getHeight() / 2);
            graphics.scale(1 / zoom, 1 / zoom);
            for (int n = 0; n < lines.size(); n++) {
                graphics.fillText(lines.get(n), 5, (n + 0.85 - lines.size() / 2.0) * LINE, box.getWidth() * zoom - 6);
            }
            graphics.restore();
        }

        private void fill(GraphicsContext graphics, Paint paint, double inset) {
            graphics.setFill(paint);
            graphics.fillRect(
                    box.getMinX() + inset,
                    box.getMinY() + inset,
                    box.getWidth() - 2 * inset,
                    box.getHeight() - 2 * inset);
        }
    }
}
