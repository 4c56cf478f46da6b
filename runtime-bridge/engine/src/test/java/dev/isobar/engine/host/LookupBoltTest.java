package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Lookup;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.redrive.RedriveSpout;
import dev.isobar.engine.store.DiskStore;
import dev.isobar.engine.testing.Contexts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupBoltTest {
    @TempDir
    Path logs;

    private final List<Object> passed = new ArrayList<>();
    private int acks;

    private record Customers(boolean areThere) implements Lookup {
        @Override
        public List<String> fields() {
            return List.of("n");
        }

        @Override
        public void connect() {}

        @Override
        public void fetch(Row row) {}

        @Override
        public void apply(Row row, Output out) throws BadValueException {
            if (!areThere) {
                throw new BadValueException("nothing was found");
            }
            out.emit(row.select(fields()));
        }
    }

    /** Its loops run only when the test steps them. */
    private record Stepped(Path workerFolder, List<Work> loops) implements Environment, Environment.Loop {
        @Override
        public long millis() {
            return 1_000_000;
        }

        @Override
        public long nanos() {
            return 0;
        }

        @Override
        public long random() {
            return 1;
        }

        @Override
        public long stateBudget(long held) {
            return 0;
        }

        @Override
        public Loop start(Work work, Duration idlePause, Consumer<Throwable> report) {
            loops.add(work);
            return this;
        }

        @Override
        public void wake() {}

        @Override
        public void stop() {}
    }

    @Test
    void aReplayOfARecordWithALetterIsLeftToTheRedrive() throws IOException {
        workerTakes(6700, new Customers(false), true, 1);
        workerTakes(6701, new Customers(true), true, 1, 2);

        assertThat(passed).containsExactly(2L);
        assertThat(acks).isEqualTo(3);
    }

    @Test
    void whereNothingCanBeRedrivenAReplayIsLookedUpAgain() throws IOException {
        workerTakes(6700, new Customers(false), false, 1);
        workerTakes(6701, new Customers(true), false, 1, 2);

        assertThat(passed).containsExactly(1L, 2L);
    }

    private void workerTakes(int port, Lookup lookup, boolean redrives, long... positions) throws IOException {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setBolt("in", new LookupBolt(lookup));
        builder.setBolt("named", new LookupBolt(lookup)).shuffleGrouping("in");
        StormTopology topology = builder.createTopology();
        if (redrives) {
            new RedriveSpout(DiskStore.in(logs.toString())).addTo(topology);
        }
        Map<String, Object> config = Map.of(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 30);
        TopologyContext context =
                Contexts.of(topology, List.of("in", "named", StreamNames.REDRIVE_SPOUT), "named", "run-1-1", config);
        Stepped worker = new Stepped(Files.createDirectories(logs.resolve("run-1-1/" + port)), new ArrayList<>());
        context.setTaskData(Environment.TASK_DATA, worker);
        LookupBolt bolt = new LookupBolt(lookup);
        bolt.setCredentials(Map.of());
        bolt.prepare(config, context, collector());

        for (long position : positions) {
            RecordId id = new RecordId(new Origin("orders", position), 11, position, 0, null);
            bolt.execute(new TupleImpl(context, List.of(position, id), "in", 0, Utils.DEFAULT_STREAM_ID));
            for (Environment.Work loop : worker.loops()) {
                loop.step();
            }
        }
    }

    private OutputCollector collector() {
        return new OutputCollector(null) {
            @Override
            public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> tuple) {
                if (stream.equals(Utils.DEFAULT_STREAM_ID)) {
                    passed.add(tuple.get(0));
                }
                return List.of();
            }

            @Override
            public void ack(Tuple input) {
                acks++;
            }

            @Override
            public void reportError(Throwable error) {}
        };
    }
}
