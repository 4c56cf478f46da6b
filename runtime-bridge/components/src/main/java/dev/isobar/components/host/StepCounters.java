package dev.isobar.components.host;

import com.codahale.metrics.Counter;
import org.apache.storm.task.TopologyContext;

/** A card's own exact counts, in the worker's metrics registry. Storm's are per bolt, and sampled. */
record StepCounters(Counter in, Counter out, Counter rejected) {
    static StepCounters register(TopologyContext context) {
        return new StepCounters(
                context.registerCounter("isobar-in"),
                context.registerCounter("isobar-out"),
                context.registerCounter("isobar-rejected"));
    }
}
