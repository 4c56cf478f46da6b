package dev.isobar.compiler.preview.jvm;

import java.util.List;

/** One component in a preview. */
interface PreviewTask {
    /** Returns once it has emitted all that these tuples cause. */
    default void handle(List<TupleRouter.Passing> tuples) throws Exception {}

    /** No more will come: a source gives its records now, and a window closes. */
    void finish() throws Exception;
}
