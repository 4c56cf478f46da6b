package dev.isobar.api;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A compiled expression over a row. Serializable, because Storm sends it to the workers as part of its step. */
@FunctionalInterface
public interface RowFunction<T> extends Serializable {
    @Nullable
    T apply(Row row) throws Exception;
}
