package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Wire;
import java.util.Optional;

/** A wire, labelled with its grouping. */
public record Link(Wire.Id id, String label, Optional<Marker> marker) {}
