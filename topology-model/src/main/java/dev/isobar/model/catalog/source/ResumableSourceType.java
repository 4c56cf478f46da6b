package dev.isobar.model.catalog.source;

import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import java.util.List;

/** A source that goes on from its saved position after a crash. */
public abstract class ResumableSourceType extends DeclaredType {
    protected ResumableSourceType(
            String id, String name, String icon, String summary, String help, List<Property> properties) {
        super(id, name, Role.SOURCE, icon, summary, help, properties);
    }

    @Override
    public boolean hasPositions(Values values) {
        return true;
    }
}
