package dev.isobar.benchmarks.flink;

import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Scoreboard;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** One of a job's streams. Each subtask reads every nth record, and checkpoints its position as a split. */
record NumberedSource<T>(String scoreboard, Job job, int stream, Maker<T> maker)
        implements Source<T, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
    /** Lends its enumerator and its serializers. No reader asks it for a split. */
    private static final NumberSequenceSource SPLITS = new NumberSequenceSource(0, Long.MAX_VALUE - 1);

    /** Makes the record with a number. */
    interface Maker<T> extends Serializable {
        T make(long number);
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<T, NumberSequenceSplit> createReader(SourceReaderContext context) {
        Scoreboard board = Scoreboard.open(scoreboard);
        return new Reader<>(
                board, board.cursor(job, stream, context.getIndexOfSubtask(), context.currentParallelism()), maker);
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> createEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context) {
        return SPLITS.createEnumerator(context);
    }

    @Override
    public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> restoreEnumerator(
            SplitEnumeratorContext<NumberSequenceSplit> context, Collection<NumberSequenceSplit> checkpoint) {
        return SPLITS.restoreEnumerator(context, checkpoint);
    }

    @Override
    public SimpleVersionedSerializer<NumberSequenceSplit> getSplitSerializer() {
        return SPLITS.getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<Collection<NumberSequenceSplit>> getEnumeratorCheckpointSerializer() {
        return SPLITS.getEnumeratorCheckpointSerializer();
    }

    private record Reader<T>(Scoreboard board, Scoreboard.Cursor cursor, Maker<T> maker)
            implements SourceReader<T, NumberSequenceSplit> {
        @Override
        public InputStatus pollNext(ReaderOutput<T> output) {
            long number = cursor.next();
            if (number < 0) {
                return number == Scoreboard.Cursor.END ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
            }
            output.collect(maker.make(number));
            return InputStatus.MORE_AVAILABLE;
        }

        /** A millisecond, as long as a spout with nothing to emit waits. */
        @Override
        public CompletableFuture<Void> isAvailable() {
            return CompletableFuture.runAsync(
                    () -> {}, CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS, Runnable::run));
        }

        @Override
        public List<NumberSequenceSplit> snapshotState(long checkpoint) {
            return List.of(new NumberSequenceSplit("rest", cursor.position(), SPLITS.getTo()));
        }

        @Override
        public void addSplits(List<NumberSequenceSplit> restored) {
            restored.forEach(split -> cursor.skipTo(split.from()));
        }

        @Override
        public void notifyCheckpointComplete(long checkpoint) {
            board.completed(checkpoint);
        }

        @Override
        public void start() {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }
}
