package dev.isobar.components.file;

import dev.isobar.api.Source;
import java.util.List;
import java.util.Optional;

/**
 * The part of a task that reads nothing, since the first task reads a whole folder. Its offset is beyond every record, so
 * that neither windows nor a later run go by it.
 */
final class NoShare implements Source.Records {
    private final boolean endless;
    private boolean declared;

    NoShare(boolean endless) {
        this.endless = endless;
    }

    @Override
    public Optional<Source.Item> next() {
        if (declared) {
            return endless ? Optional.of(new Source.Idle()) : Optional.empty();
        }
        declared = true;
        return Optional.of(new Source.Splits(
                List.of(new Source.Split(Source.ONLY_SPLIT, new Source.Offset(Long.MAX_VALUE, ""), true))));
    }

    @Override
    public void close() {}
}
