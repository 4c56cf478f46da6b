package dev.isobar.model.flux;

import java.util.Optional;

/**
 * Something in a drawing that Flux cannot express.
 *
 * @param card the card that has it, if one does
 * @param what such as {@code topology.debug on one component}
 * @param canBeLeftOut whether a Flux file without it still makes the component
 */
public record FluxGap(Optional<String> card, String what, boolean canBeLeftOut) {
    public String sentence() {
        return card.map(id -> id + ": ").orElse("") + "Flux cannot express " + what;
    }
}
