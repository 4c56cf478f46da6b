package dev.isobar.engine.checkpoint;

import dev.isobar.components.probe.Tracer;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.RecordId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The visits of the sampled rows that a sink task is writing. A visit lasts through all retries of its batch. */
final class SinkVisits {
    private final Tracer tracer;
    private final Map<RecordId, Visit> open = new HashMap<>();

    SinkVisits(Tracer tracer) {
        this.tracer = tracer;
    }

    void begin(List<SinkBatch.Input> rows) {
        for (SinkBatch.Input input : rows) {
            if (input.id().trace() != 0) {
                open.computeIfAbsent(
                        input.id(), id -> tracer.visit(id, input.records().alone(input.index())));
            }
        }
    }

    /** The service has taken all rows of the batch that are not finished. */
    void written(SinkBatch batch) {
        if (!open.isEmpty()) {
            batch.toWrite().forEach(input -> close(input).end(Outcome.WRITTEN, ""));
        }
    }

    /** Ends the visit of a row that was not written: as rejected if its output says so, and otherwise as skipped. */
    void finish(SinkBatch.Input input, @Nullable RecordedOutput recorded) {
        Visit visit = close(input);
        if (recorded != null && visit.isNoted()) {
            recorded.addTo(visit, input.row());
        }
        visit.end(Outcome.SKIPPED, "");
    }

    private Visit close(SinkBatch.Input input) {
        Visit visit = input.id().trace() == 0 ? null : open.remove(input.id());
        return visit == null ? Visit.NONE : visit;
    }
}
