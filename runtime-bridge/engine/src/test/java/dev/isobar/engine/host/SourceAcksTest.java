package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.engine.testing.Contexts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.TopologyBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source with no positions learns which of its records are safe. */
class SourceAcksTest {
    private record Listed(List<Item> items, List<Long> ackedLines) implements Source {
        @Override
        public List<String> fields() {
            return List.of("n");
        }

        @Override
        public Positions positions() {
            return Positions.NONE;
        }

        @Override
        public Records open(Task task, Start start) {
            return new Records() {
                @Override
                public Optional<Item> next() {
                    return Optional.of(items.isEmpty() ? new Idle() : items.remove(0));
                }

                @Override
                public void acked(Origin origin) {
                    ackedLines.add(origin.line());
                }

                @Override
                public void close() {}
            };
        }
    }

    /** Its clocks stand still, and it runs nothing in the background. */
    private record Still(Path workerFolder) implements Environment, Environment.Loop {
        @Override
        public long millis() {
            return 0;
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
            return this;
        }

        @Override
        public void wake() {}

        @Override
        public void stop() {}
    }

    @Test
    void aRecordIsConfirmedOnceItIsAckedOrKeptButNotWhenItFails(@TempDir Path logs) throws Exception {
        Listed source = new Listed(
                new ArrayList<>(List.of(new Source.Bad(new Origin("a", 1), "it is bad", "x"), good(2), good(3))),
                new ArrayList<>());
        Path worker = Files.createDirectories(logs.resolve("run-1-1/6700"));
        List<Object> sent = new ArrayList<>();
        SourceSpout spout = open(source, worker, sent);

        for (int i = 0; i < 3; i++) {
            spout.nextTuple();
        }
        assertThat(source.ackedLines).containsExactly(1L);
        assertThat(worker.resolve(DeadLetters.FILE_NAME)).content().contains("it is bad");

        spout.fail(sent.get(0));
        spout.ack(sent.get(1));
        assertThat(source.ackedLines).containsExactly(1L, 3L);
    }

    private static Source.Item good(long line) {
        return new Source.Good(new Origin("a", line), new ArrayList<>(List.of(line)));
    }

    private static SourceSpout open(Source source, Path worker, List<Object> messageIds) {
        SourceSpout spout = new SourceSpout(source);
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("in", new SourceSpout(new Listed(List.of(), List.of())));
        Map<String, Object> config = Map.of(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 30);
        TopologyContext context = Contexts.of(builder.createTopology(), List.of("in"), "in", "run-1-1", config);
        context.setTaskData(Environment.TASK_DATA, new Still(worker));
        spout.setCredentials(Map.of());
        spout.open(config, context, new SpoutOutputCollector(null) {
            @Override
            public List<Integer> emit(String stream, List<Object> tuple, Object id) {
                Optional.ofNullable(id).ifPresent(messageIds::add);
                return List.of();
            }

            @Override
            public void reportError(Throwable rejection) {}
        });
        return spout;
    }
}
