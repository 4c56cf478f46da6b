package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.TaskMeter;
import dev.isobar.components.probe.protocol.StreamNames;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Emits a card's results, anchored and with their record ids, and its rejections. The results of a bundle's records leave as
 * bundles too, so {@link #flush} must come before their anchor is acked.
 */
public final class Emitter {
    private final OutputCollector collector;
    private final Rejections rejections;
    private final String errors;
    private final long copySalt;
    private final TopologyContext context;
    private final @Nullable TaskMeter meter;
    private final Map<String, BundledStream> streams = new HashMap<>();
    private @Nullable BundledStream lastStream;

    /** What the records in the open bundles are anchored to. */
    private @Nullable Tuple bundling;

    /** A stream, and what has gone into its bundles since the last flush. */
    private static final class BundledStream {
        private final String name;
        private final @Nullable Bundler bundler;
        private int records;
        private int copies;

        BundledStream(String name, @Nullable Bundler bundler) {
            this.name = name;
            this.bundler = bundler;
        }
    }

    public Emitter(TopologyContext context, OutputCollector collector) {
        this(HostedCard.of(context), collector);
    }

    Emitter(HostedCard card, OutputCollector collector) {
        this.collector = collector;
        this.rejections = new Rejections(card, collector);
        this.errors = card.stream(StreamNames.ERRORS);
        this.copySalt = Streams.copySalt(card.context());
        this.context = card.context();
        this.meter = Probe.ofTask(context).orElse(null);
    }

    /** The values must not be changed afterwards. Returns the number of receiving tasks, as {@link #reject} does. */
    @SuppressWarnings("ReferenceEquality") // Tuples have no other equality.
    public int emit(Tuple anchor, String stream, List<?> values, RecordId id) {
        if (anchor != bundling) {
            flush();
            bundling = Streams.isBundle(anchor) ? anchor : null;
        }
        BundledStream bundled = bundling == null ? null : bundled(stream);
        if (bundled == null || bundled.bundler == null) {
            return collector
                    .emit(stream, anchor, Streams.tuple(values, id.salted(copySalt)))
                    .size();
        }
        int copies = bundled.bundler.add(values, id.salted(copySalt));
        bundled.records++;
        bundled.copies += copies;
        return copies;
    }

    /** Bundles what is anchored to this tuple until the next flush, although it is no bundle itself. */
    @SuppressWarnings("ReferenceEquality") // Tuples have no other equality.
    public void bundleResultsOf(Tuple anchor) {
        if (anchor != bundling) {
            flush();
            bundling = anchor;
        }
    }

    public boolean canBundle(String stream) {
        return bundled(stream).bundler != null;
    }

    private BundledStream bundled(String stream) {
        if (lastStream == null || !lastStream.name.equals(stream)) {
            Bundler.Sender sender = (task, bundles, bundle) -> collector.emitDirect(task, bundles, bundling, bundle);
            lastStream = streams.computeIfAbsent(
                    stream,
                    name -> new BundledStream(
                            name, Bundler.of(context, name, sender).orElse(null)));
        }
        return lastStream;
    }

    /** Sends the open bundles. */
    public void flush() {
        close(Bundler::flush);
    }

    /** Drops the open bundles, whose anchor has failed. */
    void discard() {
        close(Bundler::discard);
    }

    private void close(Consumer<Bundler> action) {
        if (bundling == null) {
            return;
        }
        for (BundledStream stream : streams.values()) {
            if (stream.records > 0) {
                action.accept(requireNonNull(stream.bundler));
                if (meter != null) {
                    meter.boltEmitted(stream.name, stream.records, stream.copies);
                }
                stream.records = 0;
                stream.copies = 0;
            }
        }
        bundling = null;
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
        List<Object> tuple = rejections.reject(
                id.salted(copySalt),
                reason,
                JsonRows.text(row),
                cause,
                LetterContent.of(id, context.getThisTaskIndex(), row));
        if (rejections.announces(id)) {
            collector.emit(StreamNames.LETTERS, anchor, Streams.tuple(List.of(), id));
        }
        return collector.emit(errors, anchor, tuple).size();
    }

    /** Rejects what cannot be re-driven, and keeps only its text. */
    public int reject(Tuple anchor, RecordId id, String reason, String record, @Nullable Throwable cause)
            throws IOException {
        return collector
                .emit(errors, anchor, rejections.reject(id.salted(copySalt), reason, record, cause))
                .size();
    }
}
