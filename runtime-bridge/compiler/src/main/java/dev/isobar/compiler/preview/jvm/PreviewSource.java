package dev.isobar.compiler.preview.jvm;

import dev.isobar.api.Row;
import dev.isobar.api.Source;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** Reads a built-in source's first records. None is acked, so a queue will deliver them again. */
record PreviewSource(PreviewJob.Card card, Source source, Task task, TupleRouter router) implements PreviewTask {
    private static final Duration FIRST_RECORD_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration OTHER_RECORDS_TIMEOUT = Duration.ofSeconds(1);

    @Override
    public void finish() throws IOException, InterruptedException {
        try (Source.Records records = source.preview(task)) {
            Instant deadline = Instant.now().plus(FIRST_RECORD_TIMEOUT);
            for (int read = 0; card.whole() || read < PreviewJob.RECORDS; ) {
                Source.Item item = records.next().orElse(null);
                if (item == null
                        || (item instanceof Source.Idle && Instant.now().isAfter(deadline))) {
                    return;
                } else if (item instanceof Source.Idle) {
                    Thread.sleep(5);
                } else if (!(item instanceof Source.Splits || item instanceof Source.Loss)) {
                    pass(item);
                    deadline = read++ == 0 ? Instant.now().plus(OTHER_RECORDS_TIMEOUT) : deadline;
                }
            }
        }
    }

    private void pass(Source.Item item) throws IOException {
        if (item instanceof Source.Good good) {
            router.emit(new TupleRouter.RoutedTuple(
                    card.id(), Step.DEFAULT_STREAM, new Row(source.fields(), good.values()), good.origin()));
        } else if (item instanceof Source.Bad bad) {
            router.reject(card.id(), bad.origin(), bad.reason(), bad.text());
        } else if (item instanceof Source.Outage outage) {
            throw new IOException(outage.failure().getMessage(), outage.failure());
        }
    }
}
