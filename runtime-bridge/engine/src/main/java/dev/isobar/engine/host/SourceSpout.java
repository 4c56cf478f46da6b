package dev.isobar.engine.host;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.TaskMeter;
import dev.isobar.components.probe.Tracer;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.deployment.StateException;
import dev.isobar.engine.host.InFlightTuples.Sent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Hosts a {@link Source}: reads records and gives each its id, sends marks, saves offsets, and signals the end of the input
 * once everything is acked.
 */
@SuppressWarnings("NullAway.Init") // Storm calls open() first, in the worker.
public final class SourceSpout extends BaseRichSpout implements ICredentialsListener {
    /** Config key. False turns off the {@link Throttle}'s pacing by acks, leaving only max spout pending. */
    public static final String PACED_BY_ACKS = "isobar.source.paced.by.acks";

    private static final long serialVersionUID = 1;

    private static final Duration SAVE_EVERY = Duration.ofMillis(200);

    private enum Phase {
        RESTORING,
        READING,

        /** The input has ended, and its last records are in flight. */
        DRAINING,

        /** The end has been signalled, and windows are emitting their last results. */
        ENDING,

        /**
         * All results are written. This is saved before it is announced, or the next run would resume at the end and read
         * nothing.
         */
        FINISHING,
        DONE
    }

    private final Source source;
    private @Nullable StateStore store;
    private transient TopologyContext context;
    private transient Environment environment;
    private transient SpoutOutputCollector collector;
    private transient SavedOffsets offsets;
    private transient Environment.Loop saving;
    private transient Environment.@Nullable Loop measuringLag;
    private transient ProgressMark.Sender marks;
    private transient Splits splits;
    private transient SourceReader reader;
    private transient ReadPacing pacing;
    private transient OutageMeter outages;
    private transient @Nullable TaskMeter meter;

    private transient boolean hasPositions;
    private transient Rejections rejections;
    private transient Tracer tracer;
    private transient Secrets secrets;
    private transient InFlightTuples inFlight;

    private transient Phase phase;
    private transient boolean flushing;
    private transient boolean awaitsSave;
    private transient boolean deactivated;
    private transient long offeredAt;

    public SourceSpout(Source source) {
        this.source = source;
    }

    /** With a store, the spout resumes from its saved offsets after a restart and in the next run. */
    public SourceSpout checkpointedIn(StateStore checkpoints) {
        store = checkpoints;
        return this;
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.renewed(secrets, credentials);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, source.fields(), Map.of());
    }

    @Override
    public @Nullable Map<String, Object> getComponentConfiguration() {
        Map<String, Object> config = new HashMap<>(source.spoutConfig());
        return config.isEmpty() ? null : config;
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext task, SpoutOutputCollector output) {
        context = task;
        collector = output;
        environment = Environment.of(task);

        meter = Probe.takeOver(task).orElse(null);
        inFlight = new InFlightTuples(task, output, meter);
        rejections = new Rejections(HostedCard.of(task), output);
        tracer = Tracer.of(task);

        hasPositions = source.positions() != Source.Positions.NONE;
        pacing = new ReadPacing(config, task, source.rate(), inFlight);
        outages = new OutageMeter(environment::nanos);
        marks = new ProgressMark.Sender(task);
        phase = Phase.RESTORING;
        offsets = new SavedOffsets(task, secrets, source.positions(), store);
        saving = environment.start(offsets, SAVE_EVERY, this::report);
    }

    private void report(Throwable failure) {
        collector.reportError(secrets.conceal(StateException.unwrap(failure)));
    }

    private void begin(SavedOffsets.Restored from) {
        splits = new Splits(source.positions(), from.lineage(), from.offsets(), environment.random());
        reader = new SourceReader(
                source,
                Tasks.of(context, secrets, from.lineage().run()),
                () -> {
                    Map<String, Source.Offset> all = new HashMap<>(from.offsets());
                    all.putAll(splits.offsets());
                    return new Source.Start(all, from.lineage().rereads(), store != null);
                },
                environment);
        Probe.of(context).ifPresent(probe -> {
            Duration pause = Duration.ofMillis(
                    (long) (1000.0 * Tasks.count(context) / source.rate().orElse(Double.POSITIVE_INFINITY)));
            LagMeter lag =
                    new LagMeter(from.lineage(), context.getThisTaskId(), pause, offsets::offered, environment::nanos);
            probe.reportProgress(context.getThisComponentId(), lag::report);
            // Another source does not say when it is connected again, so a quiet one would seem to be down.
            if (source.positions() == Source.Positions.SPLITS) {
                probe.reportProgress(context.getThisComponentId(), outages::report);
            }
            measuringLag = environment.start(lag, LagMeter.EVERY, this::report);
        });
        flushing = from.flushing();
        phase = from.finished() || flushing ? Phase.DRAINING : Phase.READING;
    }

    @Override
    public void nextTuple() {
        if (phase == Phase.RESTORING) {
            Optional.ofNullable(offsets.restored()).ifPresent(this::begin);
            return;
        }
        publishProgress();
        if (inFlight.replayNext()) {
            return;
        }
        if (phase == Phase.READING) {
            readSome();
        } else if (phase == Phase.DRAINING && inFlight.count() == 0) {
            phase = Phase.ENDING;
            inFlight.emitTracked(Streams.END, new ArrayList<>(), null);
        } else if (phase == Phase.FINISHING && offsets.isSaved()) {
            phase = Phase.DONE;
            inFlight.emitTracked(StreamNames.DONE, new ArrayList<>(), null);
        }
    }

    /**
     * Offers the offsets for saving, and sends a mark. A flush sends no marks: it leaves records unread, so its splits have
     * not ended.
     */
    private void publishProgress() {
        long now = environment.millis();
        if (Math.abs(now - offeredAt) < ProgressMark.EVERY_MILLIS) {
            return;
        }
        offeredAt = now;
        offsets.offer(progress());
        boolean ended = phase.compareTo(Phase.ENDING) >= 0;
        if (!flushing && (splits.canMark(savedOffsets()) || ended)) {
            marks.due(now, () -> splits.mark(now, ended, savedOffsets()))
                    .ifPresent(mark -> inFlight.emitUntracked(Streams.MARKS, mark));
        }
    }

    /** Empty where no later run could read an acked record again. */
    private Optional<Map<String, Source.Offset>> savedOffsets() {
        return store == null || !hasPositions ? Optional.empty() : Optional.of(offsets.inStore());
    }

    private SavedOffsets.Progress progress() {
        return new SavedOffsets.Progress(splits.offsets(), phase.compareTo(Phase.FINISHING) >= 0, reader.records());
    }

    private void saveNow() {
        offsets.offer(progress());
        saving.wake();
    }

    private void readSome() {
        awaitsSave = awaitsSave && !offsets.isSaved();
        if (awaitsSave || reader.isPaused()) {
            return;
        }
        if (splits.hasRoom() && pacing.admitFirst()) {
            boolean more = true;
            while (more) {
                more = read() && splits.hasRoom() && pacing.admitAnother();
            }
            inFlight.sendBundles();
        } else if (meter != null && (!splits.hasRoom() || pacing.holdsBack())) {
            meter.holdBack();
        }
    }

    /** Reads one item, and returns whether to read another right away. */
    private boolean read() {
        Source.Item item = reader.next().orElse(null);
        if (item instanceof Source.Good good) {
            SplitReading.Pending record = splits.read(good.split(), good.position());
            if (record == null) {
                pacing.refund();
            } else {
                reader.succeeded();
                outages.ended();
                RecordId id = id(record, good.origin());
                Visit visit = tracer.start(id, List.of());
                visit.emitted(Utils.DEFAULT_STREAM_ID, good.values());
                visit.end(Outcome.READ, "");
                if (pacing.bundleSize() > 1) {
                    return inFlight.bundle(good.values(), id, record, pacing.bundleSize());
                }
                inFlight.emitTracked(Utils.DEFAULT_STREAM_ID, Streams.tuple(good.values(), id), record);
            }
            return true;
        }
        if (item instanceof Source.Bad bad) {
            SplitReading.Pending record = splits.read(bad.split(), bad.position());
            if (record != null) {
                reader.succeeded();
                outages.ended();
                reject(
                        record,
                        id(record, bad.origin()),
                        bad.reason(),
                        bad.text(),
                        new LetterContent(new LetterContent.Undecoded(bad.reason(), bad.text())));
            }
            return true;
        }
        pacing.refund();
        handleStatus(item);
        return item instanceof Source.Splits && !awaitsSave;
    }

    private void handleStatus(Source.@Nullable Item status) {
        if (status == null) {
            phase = Phase.DRAINING;
        } else if (status instanceof Source.Splits present) {
            if (present.splits().stream().allMatch(Source.Split::caughtUp)) {
                outages.ended();
            }
            if (splits.declare(present.splits())) {
                awaitsSave = true;
                saveNow();
            }
        } else if (status instanceof Source.Outage outage) {
            splits.outage();
            outages.began(String.valueOf(secrets.conceal(outage.failure()).getMessage()));
            report(outage.failure());
        } else if (status instanceof Source.Loss loss) {
            report(new IOException(loss.message()));
        } else if (reader.records() != null) {
            splits.idle();
        }
    }

    private RecordId id(SplitReading.Pending record, Origin origin) {
        RecordId id = new RecordId(origin, record.split().id(), record.position(), 0, null);
        return tracer.samples() ? id.sampled() : id;
    }

    /** If the dead letter cannot be written, this ends the worker, so that the record is read again. */
    private void reject(
            SplitReading.Pending record, RecordId id, String reason, String text, @Nullable LetterContent kept) {
        try {
            List<Object> tuple = rejections.reject(id, reason, text, null, kept);
            tracer.start(id, List.of()).end(Outcome.REJECTED, reason);
            if (rejections.wired()) {
                inFlight.emitTracked(StreamNames.ERRORS, tuple, record);
            } else {
                inFlight.emitUntracked(StreamNames.ERRORS, tuple);
                if (kept != null && rejections.announces(id)) {
                    inFlight.emitTracked(StreamNames.LETTERS, Streams.tuple(List.of(), id), record);
                } else {
                    done(record, id);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private void done(SplitReading.Pending record, RecordId id) {
        splits.done(record, 1);
        confirm(id);
    }

    private void confirm(RecordId id) {
        Source.Records records = hasPositions ? null : reader.records();
        if (records != null) {
            records.acked(id.origin());
        }
    }

    @Override
    public void ack(Object id) {
        if (id instanceof Sent sent) {
            acked(sent);
        } else if (id instanceof InFlightTuples.Bundled sent && inFlight.acked(sent)) {
            pacing.acked(sent.records.size());
            sent.ranges.forEach(range -> splits.done(range.first, range.count));
            for (int i = 0; !hasPositions && i < sent.records.size(); i++) {
                confirm(sent.records.id(i));
            }
        }
        // Storm does not call nextTuple() on a deactivated spout, so save the drained offsets here.
        if (inFlight.count() == 0 && deactivated) {
            saveNow();
        }
    }

    private void acked(Sent sent) {
        inFlight.acked(sent);
        pacing.acked(1);
        if (sent.record != null) {
            done(sent.record, sent.id());
        } else if (phase == Phase.ENDING) {
            phase = Phase.FINISHING;
            saveNow();
        }
    }

    @Override
    public void fail(Object id) {
        pacing.failed();
        if (!(id instanceof Sent sent)) {
            inFlight.failed((InFlightTuples.Bundled) id);
            return;
        }
        SplitReading.Pending record = sent.stream.equals(Utils.DEFAULT_STREAM_ID) ? sent.record : null;
        // Signals and dead letters are replayed without limit.
        if (inFlight.failed(sent, record == null ? Long.MAX_VALUE : source.maxReplays())) {
            return;
        }
        reject(
                Objects.requireNonNull(record),
                sent.id(),
                "it still failed or timed out after " + source.maxReplays() + " replays",
                JsonRows.text(new Row(source.fields(), sent.values)),
                // Some branches may have it.
                null);
    }

    @Override
    public void activate() {
        deactivated = false;
    }

    @Override
    public void deactivate() {
        deactivated = true;
        if (phase != Phase.RESTORING) {
            saveNow();
        }
    }

    @Override
    public void close() {
        saving.stop();
        if (measuringLag != null) {
            measuringLag.stop();
        }
        if (phase != Phase.RESTORING) {
            offsets.commitIfStoreless(progress());
            try {
                reader.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
