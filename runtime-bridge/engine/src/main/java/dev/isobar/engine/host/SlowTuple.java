package dev.isobar.engine.host;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Renews the timeout of the tuple that an executor is processing. A tuple that takes longer than the timeout would
 * otherwise be replayed for ever.
 */
final class SlowTuple {

    private static final int CHECKS_PER_TIMEOUT = 5;

    private final AtomicReference<@Nullable Tuple> current = new AtomicReference<>();
    private final Environment.Loop loop;

    SlowTuple(TopologyContext context, OutputCollector collector) {
        loop = Environment.of(context)
                .start(
                        () -> {
                            Optional.ofNullable(current.get()).ifPresent(collector::resetTimeout);
                            return false;
                        },
                        Duration.ofSeconds(context.maxTopologyMessageTimeout()).dividedBy(CHECKS_PER_TIMEOUT),
                        collector::reportError);
    }

    /** Pass null when the tuple is done. */
    void busyWith(@Nullable Tuple tuple) {
        current.lazySet(tuple);
    }

    void stop() {
        loop.stop();
    }
}
