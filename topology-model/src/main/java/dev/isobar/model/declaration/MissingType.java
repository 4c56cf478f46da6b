package dev.isobar.model.declaration;

import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;

/**
 * Stands in for a library's type whose declaration is not at hand, or does not fit the card. It keeps the card's properties
 * and wires as the file has them, so that the drawing opens and saves with nothing lost.
 *
 * @param properties one for each that the card sets, of a kind that holds the shape of its value
 * @param reason what is missing, and what to do
 */
public record MissingType(String id, Role role, List<Property> properties, List<String> streams, String reason)
        implements ComponentType {
    public MissingType {
        properties = List.copyOf(properties);
        streams = List.copyOf(streams);
    }

    public MissingType because(String newReason) {
        return new MissingType(id, role, properties, streams, newReason);
    }

    @Override
    public About about() {
        return new About(
                id,
                id,
                role,
                "fth-help-circle",
                "From a library that is missing",
                "Its properties and wires are kept, and it works again once the project has its library.");
    }

    @Override
    public CodeOrigin origin() {
        return CodeOrigin.LIBRARY;
    }

    @Override
    public Optional<String> whyUnavailable() {
        return Optional.of(reason);
    }

    @Override
    public List<String> streams(Values values) {
        return streams;
    }

    @Override
    public Schema output(Schema input, Values values) {
        return Schema.EMPTY;
    }

    /** It may have checkpoints, so a rename must keep its lasting id. */
    @Override
    public boolean answersCanChange(Values values) {
        return true;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        throw new IllegalStateException(reason);
    }
}
