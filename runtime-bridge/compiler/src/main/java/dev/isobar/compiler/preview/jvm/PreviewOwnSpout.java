package dev.isobar.compiler.preview.jvm;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;

/** Asks one of the user's spouts for its first tuples. It acks none. */
record PreviewOwnSpout(IRichSpout spout, Map<String, Object> config, TopologyContext context, TupleRouter router)
        implements PreviewTask {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    @Override
    public void finish() throws InterruptedException {
        OwnCollector collector = new OwnCollector(context, router);
        spout.open(config, context, new SpoutOutputCollector(collector));
        spout.activate();
        Instant deadline = Instant.now().plus(TIMEOUT);
        while (collector.emitted() < PreviewJob.RECORDS && Instant.now().isBefore(deadline)) {
            spout.nextTuple();
            Thread.sleep(1);
        }
    }
}
