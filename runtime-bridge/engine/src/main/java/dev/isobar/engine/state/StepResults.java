package dev.isobar.engine.state;

import dev.isobar.api.Step;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a step has emitted. It is used for many calls, but its owner replaces it with each tuple: the garbage
 * collector makes it costly to store a new object in an old one.
 */
public final class StepResults implements Step.Output {
    /** Each result's stream and its values, in turn. */
    private Object[] parts = new Object[2];

    private int size;

    @Override
    public void emit(String stream, List<@Nullable Object> values) {
        if (2 * size == parts.length) {
            parts = Arrays.copyOf(parts, 2 * parts.length);
        }
        parts[2 * size] = stream;
        parts[2 * size + 1] = values;
        size++;
    }

    public void clear() {
        size = 0;
    }

    public int size() {
        return size;
    }

    public String stream(int index) {
        return (String) parts[2 * index];
    }

    public List<?> values(int index) {
        return (List<?>) parts[2 * index + 1];
    }
}
