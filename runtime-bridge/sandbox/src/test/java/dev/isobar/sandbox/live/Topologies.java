package dev.isobar.sandbox.live;

import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.slf4j.LoggerFactory;

/** Topologies {@code source -> größe -> sql sink}, with the control stream and the ticks that Isobar's own have. */
final class Topologies {
    static final String FILTER = "größe";
    static final String SINK = "sql sink";

    private static final String END = "isobar-end";

    private Topologies() {}

    /** One record in a thousand is rejected, and the sink reports one error. */
    static StormTopology finite(int records) {
        return build(records, 1, new Sink(false));
    }

    static StormTopology endless(int filterExecutors) {
        return build(-1, filterExecutors, new Sink(false));
    }

    static StormTopology failingToPrepare() {
        return build(-1, 2, new Sink(true));
    }

    private static StormTopology build(int records, int filterExecutors, Sink sink) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Source(records));
        builder.setBolt(FILTER, new Filter(), filterExecutors)
                .setNumTasks(2)
                .fieldsGrouping("source", new Fields("n"))
                .allGrouping("source", END);
        builder.setBolt(SINK, sink)
                .globalGrouping(FILTER)
                .allGrouping(FILTER, END)
                .addConfiguration("topology.tick.tuple.freq.secs", 1);
        return builder.createTopology();
    }

    /** Emits so many records, or for a negative number about 100 a second for ever. */
    static final class Source extends BaseRichSpout implements ICredentialsListener {
        private final int records;
        private int emitted;
        private int acked;
        private transient SpoutOutputCollector collector;

        Source(int records) {
            this.records = records;
        }

        @Override
        public void setCredentials(Map<String, String> credentials) {
            if (credentials != null && credentials.containsKey("key")) {
                LoggerFactory.getLogger(Source.class)
                        .info("Got a key of {} letters", credentials.get("key").length());
            }
        }

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            if (records < 0) {
                LockSupport.parkNanos(10_000_000);
                LoggerFactory.getLogger(Source.class).debug("Only at debug level");
            }
            if (emitted != records) {
                emitted++;
                collector.emit(new Values(emitted), emitted);
            }
        }

        @Override
        public void ack(Object id) {
            if (++acked == records) {
                collector.emit(END, new Values(0), END);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
            declarer.declareStream(END, new Fields("n"));
        }
    }

    static final class Filter extends BaseBasicBolt {
        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            String stream = tuple.getSourceStreamId();
            collector.emit(
                    !stream.equals(END) && tuple.getInteger(0) % 1000 == 0 ? "errors" : stream, tuple.getValues());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            List.of("default", "errors", END).forEach(stream -> declarer.declareStream(stream, new Fields("n")));
        }
    }

    static final class Sink extends BaseBasicBolt {
        private final boolean broken;

        Sink(boolean broken) {
            this.broken = broken;
        }

        @Override
        public void prepare(Map<String, Object> config, TopologyContext context) {
            if (broken) {
                throw new IllegalStateException("No database");
            }
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            if (tuple.getSourceStreamId().equals("default") && tuple.getInteger(0) == 19_999) {
                collector.reportError(new IllegalArgumentException("Planted café"));
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
