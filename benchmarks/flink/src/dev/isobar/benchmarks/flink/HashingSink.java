package dev.isobar.benchmarks.flink;

import dev.isobar.benchmarks.input.RowHashes;
import dev.isobar.benchmarks.input.Scoreboard;
import java.io.Serializable;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Tallies a job's results as they come. Flink chains it to the step before it. */
record HashingSink<T>(String scoreboard, Hash<T> hash) implements Sink<T> {
    /** One of the {@link RowHashes}. */
    interface Hash<T> extends Serializable {
        long of(T row);
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext task) {
        Scoreboard.Tally tally = Scoreboard.open(scoreboard).tally();
        return new SinkWriter<>() {
            @Override
            public void write(T row, SinkWriter.Context context) {
                tally.add(hash.of(row));
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {}
        };
    }
}
