package dev.isobar.benchmarks.handwritten;

import dev.isobar.benchmarks.input.RowHashes;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.tuple.Tuple;

/** Gives each visit's user with that user's count so far. */
final class RunningCountBolt extends TallyingBolt {
    private static final long serialVersionUID = 1;

    private final Map<String, long[]> counts = new HashMap<>();

    RunningCountBolt(String scoreboard) {
        super(scoreboard);
    }

    @Override
    void take(Tuple tuple) {
        String user = tuple.getString(0);
        write(RowHashes.count(user, ++counts.computeIfAbsent(user, first -> new long[1])[0]));
    }
}
