package dev.isobar.components.service;

import dev.isobar.api.Source;
import java.util.List;
import java.util.Optional;

/** What a task reads when another has the only split. It says that it has none, so that no window waits for it. */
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
