package dev.isobar.benchmarks.handwritten;

import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.RowHashes;
import org.apache.storm.tuple.Tuple;

/** Counts each campaign's views in each window. */
final class WindowCountBolt extends TallyingBolt {
    private static final long serialVersionUID = 1;

    private final OpenWindows<String, long[]> windows = new OpenWindows<>(
            Job.AD_CAMPAIGNS, (start, campaign, views) -> write(RowHashes.views(campaign, start, views[0])));

    WindowCountBolt(String scoreboard) {
        super(scoreboard);
    }

    @Override
    void take(Tuple tuple) {
        long time = tuple.getLong(1);
        windows.at(time).computeIfAbsent(tuple.getString(0), campaign -> new long[1])[0]++;
        windows.advance(0, time);
    }

    @Override
    void ended(int stream) {
        windows.advance(stream, Long.MAX_VALUE);
    }
}
