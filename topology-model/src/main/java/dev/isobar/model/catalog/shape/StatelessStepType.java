package dev.isobar.model.catalog.shape;

import dev.isobar.model.declaration.ComponentType;

/** A step with no state, whose failures go to the errors stream. */
interface StatelessStepType extends ComponentType {
    @Override
    default Scaling scaling() {
        return Scaling.STATELESS;
    }
}
