package dev.isobar.compiler.preview.jvm;

import java.util.List;

/** One component in a preview. */
interface PreviewTask {
    /** Returns once it has emitted all that these tuples cause. */
    default void handle(List<TupleRouter.RoutedTuple> tuples) throws Exception {}

    /** Signals the end of input: a source now emits its records, and a window closes. */
    void finish() throws Exception;
}
