package dev.isobar.components.service;

import dev.isobar.api.Source;
import java.util.List;
import java.util.Optional;

/** The reader of a task that has no split. It declares that, so that no window waits for this task. */
public final class IdleReader implements Source.Records {
    private boolean declared;

    @Override
    public Optional<Source.Item> next() {
        Source.Item item = declared ? new Source.Idle() : new Source.Splits(List.of());
        declared = true;
        return Optional.of(item);
    }

    @Override
    public void close() {}
}
