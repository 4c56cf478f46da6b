package dev.isobar.engine.host;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.StreamNames;
import java.io.IOException;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Emits a card's results, anchored and with their record ids, and its rejections. */
public final class Emitter {
    private final OutputCollector collector;
    private final Rejections rejections;
    private final String errors;
    private final long copySalt;

    public Emitter(TopologyContext context, OutputCollector collector) {
        this(HostedCard.of(context), collector);
    }

    Emitter(HostedCard card, OutputCollector collector) {
        this.collector = collector;
        this.rejections = new Rejections(card, collector);
        this.errors = card.stream(StreamNames.ERRORS);
        this.copySalt = Streams.copySalt(card.context());
    }

    /** Appends the id to {@code values} and emits them. Returns the number of receiving tasks, as {@link #reject} does. */
    public int emit(Tuple anchor, String stream, List<@Nullable Object> values, RecordId id) {
        return collector
                .emit(stream, anchor, Streams.tuple(values, id.salted(copySalt)))
                .size();
    }

    public int reject(Tuple anchor, Row row, RecordId id, Throwable failure) throws IOException {
        return reject(
                anchor,
                row,
                id,
                BadValueException.reason(failure),
                failure instanceof BadValueException ? failure.getCause() : failure);
    }

    /** Rejects an input that has had no effect. Throws if the dead letter cannot be written; it must then not be acked. */
    public int reject(Tuple anchor, Row row, RecordId id, String reason, @Nullable Throwable cause) throws IOException {
        List<Object> tuple =
                rejections.reject(id.salted(copySalt), reason, JsonRows.text(row), cause, new LetterContent.Input(row));
        return collector.emit(errors, anchor, tuple).size();
    }

    boolean hasLetter(RecordId id) throws IOException {
        return rejections.hasLetter(id.salted(copySalt));
    }

    /** Rejects what cannot be re-driven, and keeps only its text. */
    public int reject(Tuple anchor, RecordId id, String reason, String record, @Nullable Throwable cause)
            throws IOException {
        return collector
                .emit(errors, anchor, rejections.reject(id.salted(copySalt), reason, record, cause))
                .size();
    }
}
