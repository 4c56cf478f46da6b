package dev.isobar.model.meaning;

import dev.isobar.model.schema.Schema;
import java.util.List;

/**
 * The meanings of a card's inputs.
 *
 * @param card that card's name
 * @param schema the fields of its first input
 * @param meanings one for each wire, in their order
 */
public record InputMeanings(String card, Schema schema, List<Meaning> meanings) {
    public InputMeanings {
        meanings = List.copyOf(meanings);
    }

    /** What they mean when taken together. */
    public Meaning merged() {
        return meanings.stream().reduce(Meaning::merged).orElse(Meaning.UNKNOWN);
    }
}
