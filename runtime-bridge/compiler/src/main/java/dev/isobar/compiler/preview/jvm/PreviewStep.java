package dev.isobar.compiler.preview.jvm;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Lookup;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Calls a built-in step as its host would, with no checkpoints and no clock. */
record PreviewStep(String id, Step step, TupleRouter router) implements PreviewTask {
    @Override
    public void handle(List<TupleRouter.RoutedTuple> tuples) throws IOException {
        for (TupleRouter.RoutedTuple tuple : tuples) {
            if (step instanceof Lookup lookup) {
                lookup.fetch(tuple.row());
            }
            List<TupleRouter.RoutedTuple> results = new ArrayList<>();
            try {
                step.apply(tuple.row(), into(results::add, tuple.origin()));
            } catch (Exception | StackOverflowError e) {
                router.reject(id, tuple.origin(), BadValueException.reason(e), JsonRows.text(tuple.row()));
                continue;
            }
            results.forEach(router::emit);
        }
    }

    @Override
    public void finish() {
        step.finish(into(router::emit, new Origin(id, 0)));
    }

    private Step.Output into(Consumer<TupleRouter.RoutedTuple> receiver, Origin origin) {
        return (stream, values) -> receiver.accept(new TupleRouter.RoutedTuple(
                id, stream, new Row(step.namedStreams().getOrDefault(stream, step.fields()), values), origin));
    }
}
