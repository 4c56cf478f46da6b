package dev.isobar.engine.own;

import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.Step;

/** Checks the user's step against the drawing's streams and types. */
public final class OwnStep extends TypeCheckedStep<Step> {
    private static final long serialVersionUID = 1;

    public OwnStep(OwnClass<Step> type, Outputs outputs) {
        super(type, outputs);
    }

    @Override
    public void apply(Row row, Output out) throws Exception {
        if (step() instanceof Lookup lookup) {
            lookup.connect();
            lookup.fetch(row);
        }
        super.apply(row, out);
    }
}
