package dev.isobar.api;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It travels to the workers inside its step, so it is serializable. */
@FunctionalInterface
public interface RowFunction<T> extends Serializable {
    @Nullable
    T apply(Row row) throws Exception;
}
