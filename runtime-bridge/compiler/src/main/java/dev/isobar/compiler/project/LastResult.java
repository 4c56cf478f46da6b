package dev.isobar.compiler.project;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Caches the last result of slow work until its inputs change. Most edits of a drawing do not touch the code. */
final class LastResult<T> {
    interface Work<T> {
        T get() throws IOException, InterruptedException;
    }

    private record Cached<T>(List<?> inputs, T result) {}

    private volatile @Nullable Cached<T> cached;

    T of(List<?> inputs, Work<T> work) throws IOException, InterruptedException {
        Cached<T> known = cached;
        if (known == null || !known.inputs().equals(inputs)) {
            known = new Cached<>(inputs, work.get());
            cached = known;
        }
        return known.result();
    }
}
