package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Wire;
import java.util.Optional;

/** Where wires meet a card: at one of its streams or, with no stream, at its input. */
public record Port(String card, Optional<String> stream) {
    public static Port input(String card) {
        return new Port(card, Optional.empty());
    }

    public static Port output(String card, String stream) {
        return new Port(card, Optional.of(stream));
    }

    public static Port startOf(Wire.Id wire) {
        return output(wire.from(), wire.stream());
    }

    public String label() {
        return stream.map(name -> "Stream " + name).orElse("Input");
    }

    public boolean isInput() {
        return stream.isEmpty();
    }

    /** The wire between this port and one of the other kind. */
    public Wire.Id wireTo(Port other) {
        return isInput() ? new Wire.Id(other.card, other.stream.orElseThrow(), card) : other.wireTo(this);
    }
}
