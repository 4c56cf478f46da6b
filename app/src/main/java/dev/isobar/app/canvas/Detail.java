package dev.isobar.app.canvas;

import java.util.stream.Stream;

/** How much the canvas shows at a zoom. Below {@link #FULL}, text keeps its size on the screen, and less of it is shown. */
enum Detail {
    FULL(0.8),
    /** Cards show what fits, and wires their grouping and rate. */
    COMPACT(0.6),
    /** Wires have no labels. */
    UNLABELLED(0.4),
    /** Cards have no ports, and spread into the room around them. A large diagram is painted. */
    FAR(0);

    private final double leastZoom;

    Detail(double leastZoom) {
        this.leastZoom = leastZoom;
    }

    static Detail at(double zoom) {
        return Stream.of(values())
                .filter(detail -> zoom >= detail.leastZoom)
                .findFirst()
                .orElse(FAR);
    }

    /** The factor by which text is enlarged within the diagram, to make up for the zoom. */
    static double textScale(double zoom) {
        return Math.max(1, FULL.leastZoom / zoom);
    }

    /** The factor by which a card would have to grow to stay as large on the screen as it is before {@link #FAR}. */
    static double cardScale(double zoom) {
        return Math.max(1, UNLABELLED.leastZoom / zoom);
    }

    boolean labelsWires() {
        return this == FULL || this == COMPACT;
    }
}
