package dev.isobar.compiler.project;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the result of slow work for as long as what it depends on stays equal. Most edits of a drawing leave the code alone. */
final class LastResult<T> {
    interface Work<T> {
        T get() throws IOException, InterruptedException;
    }

    private record Kept<T>(List<?> inputs, T result) {}

    private volatile @Nullable Kept<T> kept;

    T of(List<?> inputs, Work<T> work) throws IOException, InterruptedException {
        Kept<T> known = kept;
        if (known == null || !known.inputs().equals(inputs)) {
            known = new Kept<>(inputs, work.get());
            kept = known;
        }
        return known.result();
    }
}
