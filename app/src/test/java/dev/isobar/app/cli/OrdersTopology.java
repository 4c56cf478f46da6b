package dev.isobar.app.cli;

import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.ReportedFailedException;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** The code of {@link OrdersBuilds}, which is alone in its jar. Its arguments are a name and a kind of build. */
public final class OrdersTopology {
    /** By default a bolt polls 1,000 times after each tuple, which would keep the machine's cores busy. */
    static final Map<String, Object> CONFIG = Map.of("topology.bolt.wait.progressive.level2.count", 5);

    private OrdersTopology() {}

    public static void main(String[] args) throws Exception {
        StormSubmitter.submitTopology(args[0], CONFIG, of(args[1]));
    }

    static StormTopology of(String kind) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("orders", new Orders(kind.equals("IDLE")));
        builder.setBolt("price", new Price(kind)).shuffleGrouping("orders");
        return builder.createTopology();
    }

    /** Emits some 150 orders a second. */
    static final class Orders extends BaseRichSpout {
        private final boolean idle;
        private int emitted;
        private transient SpoutOutputCollector collector;

        Orders(boolean idle) {
            this.idle = idle;
        }

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            LockSupport.parkNanos(6_000_000);
            if (!idle) {
                emitted++;
                collector.emit(new Values(emitted), emitted);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("order"));
        }
    }

    static final class Price extends BaseBasicBolt {
        private final String kind;

        Price(String kind) {
            this.kind = kind;
        }

        @Override
        public void execute(Tuple order, BasicOutputCollector collector) {
            if (kind.equals("FAILS_EVERY_TUPLE")) {
                throw new ReportedFailedException("No price list");
            }
            if (kind.equals("CRASHES_AT_500") && order.getInteger(0) == 500) {
                throw new IllegalStateException("Order 500 has no currency");
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
