package dev.isobar.model.catalog.shape;

import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Values;
import java.util.List;

/** A step with no state, whose failures go to the errors stream. */
interface Reshaping extends ComponentType {
    @Override
    default List<String> streams(Values values) {
        return List.of(DEFAULT_STREAM, ERRORS_STREAM);
    }

    @Override
    default Scaling scaling() {
        return Scaling.STATELESS;
    }
}
