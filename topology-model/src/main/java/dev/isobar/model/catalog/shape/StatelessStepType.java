package dev.isobar.model.catalog.shape;

import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import java.util.List;

/** A step with no state, whose failures go to the errors stream. */
abstract class StatelessStepType extends DeclaredType {
    StatelessStepType(String id, String name, String icon, String summary, String help, List<Property> properties) {
        super(id, name, Role.STEP, icon, summary, help, properties);
    }

    @Override
    public Scaling scaling() {
        return Scaling.STATELESS;
    }
}
