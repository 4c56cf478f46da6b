package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Wire;
import java.util.Optional;

/**
 * A wire, labelled with its grouping.
 *
 * @param fused whether its two ends run in one bolt; the label then reads "fused"
 */
public record DiagramWire(Wire.Id id, String label, Optional<Marker> marker, boolean fused) {
    public DiagramWire {
        label = fused ? "fused" : label;
    }

    public DiagramWire(Wire.Id id, String label, Optional<Marker> marker) {
        this(id, label, marker, false);
    }
}
