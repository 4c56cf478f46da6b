package dev.isobar.engine.own;

import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import java.io.IOException;

/** Checks a library's lookup against its declared streams and types. */
public final class OwnLookup extends TypeCheckedStep<Lookup> implements Lookup {
    private static final long serialVersionUID = 1;

    public OwnLookup(OwnClass<Lookup> type, Outputs outputs) {
        super(type, outputs);
    }

    @Override
    public void connect() throws IOException {
        step().connect();
    }

    @Override
    public void fetch(Row row) throws IOException {
        step().fetch(row);
    }
}
