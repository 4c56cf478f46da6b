package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Link;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.canvas.route.Route;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Paint;
import org.apache.commons.lang3.StringUtils;

/** A card or wire as it looks from afar. Equal marks paint the same pixels. */
sealed interface Mark {
    /** How far a mark may paint beyond its box. */
    double BLEED = 32;

    Rectangle2D box();

    void paint(GraphicsContext paper, Function<Ink, Paint> inks, double zoom);

    private static Optional<Ink> inkOf(Optional<Marker> marker) {
        return marker.map(shown -> shown.error() ? Ink.ERROR : Ink.WARNING);
    }

    record OfWire(Route route, Ink ink, boolean fused) implements Mark {
        static OfWire of(Link link, Route route, Selection selection, Figures figures) {
            Figures.OfWire live = figures.wires().get(link.id());
            Ink plain = live != null && live.perSecond() > 0 ? Ink.FLOWING : Ink.WIRE;
            Ink ink = selection.wires().contains(link.id())
                    ? Ink.SELECTED
                    : inkOf(link.marker()).orElse(plain);
            return new OfWire(route, ink, link.fused());
        }

        @Override
        public Rectangle2D box() {
            return route.box();
        }

        @Override
        public void paint(GraphicsContext paper, Function<Ink, Paint> inks, double zoom) {
            List<Point2D> points = route.points();
            paper.setStroke(inks.apply(ink));
            paper.setLineWidth(fused ? 18 : Math.max(5, 0.6 / zoom));
            paper.beginPath();
            Point2D last = points.get(0);
            paper.moveTo(last.getX(), last.getY());
            for (int n = 1; n < points.size(); n++) {
                // Bends of under three pixels cost time and do not show.
                if (n == points.size() - 1 || points.get(n).distance(last) * zoom >= 3) {
                    last = points.get(n);
                    paper.lineTo(last.getX(), last.getY());
                }
            }
            paper.stroke();
        }
    }

    record OfCard(String name, Rectangle2D box, Ink tile, Ink shade, boolean selected, Optional<Ink> marker)
            implements Mark {
        private static final double SMALLEST_TEXT_ZOOM = 0.2;
        private static final int LONGEST_NAME = 15;

        static OfCard of(Card card, Selection selection, Figures figures) {
            Figures.OfCard live = figures.cards().get(card.id());
            return new OfCard(
                    card.id(),
                    card.bounds(),
                    switch (card.role()) {
                        case SOURCE -> Ink.SOURCE;
                        case STEP -> Ink.STEP;
                        case SINK -> Ink.SINK;
                    },
                    switch (Optional.ofNullable(live)
                            .flatMap(Figures.OfCard::activity)
                            .map(Figures.Activity::kind)
                            .orElse(Figures.Activity.Kind.IDLE)) {
                        case IDLE -> Ink.SHADE;
                        case BUSY -> Ink.WARNING;
                        case BACK_PRESSURED -> Ink.FLOWING;
                    },
                    selection.cards().contains(card.id()),
                    live != null && live.error().isPresent() ? Optional.of(Ink.ERROR) : inkOf(card.marker()));
        }

        @Override
        public void paint(GraphicsContext paper, Function<Ink, Paint> inks, double zoom) {
            if (selected) {
                fill(paper, inks.apply(Ink.HALO), -BLEED / 2);
            }
            Optional<Ink> outline = marker.or(() -> Optional.of(Ink.SELECTED).filter(ink -> selected));
            fill(
                    paper,
                    inks.apply(outline.orElse(Ink.EDGE)),
                    -Math.min(BLEED, (outline.isPresent() ? 1.5 : 0.75) / zoom));
            fill(paper, inks.apply(Ink.CARD), 2);
            fill(paper, inks.apply(shade), 2);
            paper.setFill(inks.apply(tile));
            paper.fillRect(box.getMinX() + 12, box.getMinY() + 12, 32, 32);
            if (zoom >= SMALLEST_TEXT_ZOOM) {
                paper.setFill(inks.apply(Ink.TEXT));
                paper.fillText(StringUtils.abbreviate(name, "…", LONGEST_NAME), box.getMinX() + 53, box.getMinY() + 26);
            }
            marker.ifPresent(ink -> {
                paper.setFill(inks.apply(ink));
                paper.fillOval(box.getMaxX() - 26, box.getMinY() - 22, 48, 48);
                paper.setFill(inks.apply(Ink.ON_COLOUR));
                paper.fillRect(box.getMaxX() - 5, box.getMinY() - 12, 6, 18);
                paper.fillRect(box.getMaxX() - 5, box.getMinY() + 11, 6, 6);
            });
        }

        private void fill(GraphicsContext paper, Paint paint, double inset) {
            paper.setFill(paint);
            paper.fillRect(
                    box.getMinX() + inset,
                    box.getMinY() + inset,
                    box.getWidth() - 2 * inset,
                    box.getHeight() - 2 * inset);
        }
    }
}
