package dev.isobar.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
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

/** The spouts and bolts that the tests run in real workers. */
final class Parts {
    private Parts() {}

    /** A spout named numbers, whose tuples are shared by value among the executors of a bolt named sink. */
    static StormTopology numbersInto(long count, Sink sink, int executors) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new Numbers(count));
        builder.setBolt("sink", sink, executors).fieldsGrouping("numbers", new Fields("n"));
        return builder.createTopology();
    }

    /** Emits the numbers below a count, and again those that fail. */
    static final class Numbers extends BaseRichSpout {
        private final long count;
        private final Queue<Object> failed = new ArrayDeque<>();
        private long next;
        private transient SpoutOutputCollector collector;

        Numbers(long count) {
            this.count = count;
        }

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void nextTuple() {
            Object number = failed.poll();
            if (number == null && next < count) {
                number = next++;
            }
            if (number != null) {
                collector.emit(new Values(number), number);
            }
        }

        @Override
        public void fail(Object number) {
            failed.add(number);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n"));
        }
    }

    static class Sink extends BaseBasicBolt {
        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    /** Prints what it finds in its JVM. */
    static final class Reporter extends Sink {
        @Override
        public void prepare(Map<String, Object> config, TopologyContext context) {
            ClassLoader loader = getClass().getClassLoader();
            System.out.println("Zürich 東京 charset=" + Charset.defaultCharset());
            System.err.println("jackson=" + loader.getResource("com/fasterxml/jackson/core") + " cluster="
                    + loader.getResource("dev/isobar/cluster") + " server="
                    + loader.getResource("org/apache/storm/DaemonConfig.class"));
        }
    }

    /** Logs two megabytes for each tuple. */
    static final class Chatty extends Sink {
        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            for (int i = 0; i < 2048; i++) {
                LoggerFactory.getLogger(Chatty.class).info("x".repeat(1024));
            }
        }
    }

    /** Takes no tuple until a file exists. */
    static final class Blocked extends Sink {
        private final String release;

        Blocked(Path release) {
            this.release = release.toString();
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            while (!Files.exists(Path.of(release))) {
                LockSupport.parkNanos(50_000_000);
            }
        }
    }

    /** Kills its worker at the number 50, if it can delete a file. */
    static final class CrashesOnce extends Sink {
        private final String fuse;

        CrashesOnce(Path fuse) {
            this.fuse = fuse.toString();
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            if (tuple.getLong(0) == 50 && Path.of(fuse).toFile().delete()) {
                throw new IllegalStateException("Planted crash");
            }
        }
    }

    /** Starts a process that would run for minutes. */
    static final class Forks extends Sink {
        @Override
        public void prepare(Map<String, Object> config, TopologyContext context) {
            try {
                new ProcessBuilder("sleep", "300").start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
