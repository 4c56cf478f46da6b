package dev.isobar.compiler.simulation;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import java.util.List;

/** A user's step that passes each record on, but may reject it at one call and not at the next. */
public final class ChangingStep implements Step {
    private static final long serialVersionUID = 1;

    /** Set in the stand-in. The drawing only names the class. */
    transient World world;

    @Override
    public List<String> fields() {
        return Topic.FIELDS;
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException {
        if (world.rejectsByChance()) {
            throw new BadValueException("its service said no");
        }
        out.emit(row.select(Topic.FIELDS));
    }
}
