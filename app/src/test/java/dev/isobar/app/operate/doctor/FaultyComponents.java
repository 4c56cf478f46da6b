package dev.isobar.app.operate.doctor;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;
import org.apache.storm.utils.Utils;

/** Spouts and bolts with configurable faults. They sleep and do not compute, so a loaded machine changes little. */
final class FaultyComponents {
    private FaultyComponents() {}

    enum Fault {
        NONE,
        NEVER_ACKS,
        DROPS_SOME,
        REPORTS,
        REPORTS_ONCE,
        FAILS_SILENTLY,
        THROWS,
        HANGS,
        HOARDS,
        LEAKS,
        FAILS_ALL,
        SLOW_TICKS,
        ACKS_IN_BATCHES
    }

    /** Emits {@code key} at a steady rate. A share of the tuples have the key {@code hot}. */
    static final class Source extends BaseRichSpout {
        private static final long CATCH_UP_NANOS = 200_000_000;

        private final int perSecond;
        private final int hotPercent;
        private long count;
        private long due;
        private transient SpoutOutputCollector collector;

        Source(int perSecond, int hotPercent) {
            this.perSecond = perSecond;
            this.hotPercent = hotPercent;
        }

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
            collector = output;
            due = System.nanoTime();
        }

        @Override
        public void nextTuple() {
            long now = System.nanoTime();
            if (now >= due) {
                due = Math.max(due, now - CATCH_UP_NANOS) + 1_000_000_000L / perSecond;
                count++;
                collector.emit(new Values(count * 37 % 100 < hotPercent ? "hot" : "key" + count), count);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("key"));
        }
    }

    /** Takes so many milliseconds over a tuple, and emits so many copies of it. */
    static final class Step extends BaseRichBolt {
        private static final int BLOCK = 1 << 16;

        private final int millis;
        private final int copies;
        private final Fault fault;
        private final List<Tuple> batch = new ArrayList<>();
        private final List<byte[]> kept = new ArrayList<>();
        private long count;
        private transient OutputCollector collector;

        Step(int millis, int copies, Fault fault) {
            this.millis = millis;
            this.copies = copies;
            this.fault = fault;
        }

        @Override
        public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
            collector = output;
        }

        @Override
        public void execute(Tuple tuple) {
            if (TupleUtils.isTick(tuple)) {
                Utils.sleep(950);
                return;
            }
            count++;
            LockSupport.parkNanos(millis * 1_000_000L);
            for (int i = 0; i < copies; i++) {
                collector.emit(tuple, tuple.getValues());
            }
            boolean now = count % 20 == 0;
            switch (fault) {
                case NEVER_ACKS -> {}
                case FAILS_ALL -> collector.fail(tuple);
                case DROPS_SOME -> ackUnless(now, tuple);
                case FAILS_SILENTLY -> {
                    ackUnless(now, tuple);
                    if (now) {
                        collector.fail(tuple);
                    }
                }
                case ACKS_IN_BATCHES -> {
                    batch.add(tuple);
                    if (batch.size() == 100) {
                        batch.forEach(collector::ack);
                        batch.clear();
                    }
                }
                default -> {
                    misbehave();
                    collector.ack(tuple);
                }
            }
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return fault == Fault.SLOW_TICKS ? Map.of(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1) : Map.of();
        }

        private void ackUnless(boolean skip, Tuple tuple) {
            if (!skip) {
                collector.ack(tuple);
            }
        }

        private void misbehave() {
            if ((fault == Fault.REPORTS && count % 100 == 0) || (fault == Fault.REPORTS_ONCE && count <= 2)) {
                collector.reportError(new IOException("Connection refused"));
            }
            if (fault == Fault.THROWS && count == 100) {
                throw new IllegalStateException("Poison");
            }
            while (fault == Fault.HANGS && count == 200) {
                LockSupport.park();
            }
            long room = Runtime.getRuntime().maxMemory() * 77 / 100 / BLOCK;
            while ((fault == Fault.HOARDS && kept.size() < room) || (fault == Fault.LEAKS && count == 200)) {
                kept.add(new byte[BLOCK]);
            }
            if (fault == Fault.HOARDS) {
                kept.set((int) (count % 4), new byte[BLOCK * 2]);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("key"));
        }
    }
}
