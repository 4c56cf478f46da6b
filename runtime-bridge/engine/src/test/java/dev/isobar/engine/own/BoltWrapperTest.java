package dev.isobar.engine.own;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Origin;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.host.DeadLetters;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.own.WrappedTask.Emitted;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.spout.CheckpointSpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.state.State;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BoltWrapperTest {
    private static final RecordId ID = new RecordId(new Origin("in.csv", 7), 1, 6, 0, null);
    private static final Fields PLAIN = new Fields("text");
    private static final Map<String, Object> CONFIG = Map.of(
            Manifest.KEY,
            new Manifest("", List.of(new Manifest.Card("count", "count", Manifest.Role.STATEFUL, Map.of(), List.of())))
                    .text());

    private interface Body extends Serializable {
        void execute(Tuple input, OutputCollector out);
    }

    private static final class Spout extends BaseRichSpout {
        private static final long serialVersionUID = 1;

        private final boolean hosted;

        Spout(boolean hosted) {
            this.hosted = hosted;
        }

        @Override
        public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector out) {}

        @Override
        public void nextTuple() {}

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declare(declarer, hosted);
        }
    }

    private static final class Bolt extends BaseRichBolt {
        private static final long serialVersionUID = 1;

        private final boolean hosted;
        private final Body body;
        private transient OutputCollector out;

        Bolt(boolean hosted, Body body) {
            this.hosted = hosted;
            this.body = body;
        }

        @Override
        public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
            out = collector;
        }

        @Override
        public void execute(Tuple input) {
            body.execute(input, out);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declare(declarer, hosted);
        }
    }

    private static final class Parser extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void execute(Tuple input, BasicOutputCollector out) {
            try {
                out.emit(List.of(Long.parseLong(input.getString(0))));
            } catch (NumberFormatException e) {
                throw new FailedException(e);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(PLAIN);
        }
    }

    private static final class Stateful extends BaseStatefulBolt<State> {
        private static final long serialVersionUID = 1;

        @Override
        public void initState(State state) {}

        @Override
        public void execute(Tuple input) {}
    }

    private record BySize() implements CustomStreamGrouping {
        @Override
        public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targets) {}

        @Override
        public List<Integer> chooseTasks(int task, List<Object> values) {
            return List.of(values.size());
        }
    }

    @TempDir
    Path logs;

    private static void declare(OutputFieldsDeclarer declarer, boolean hosted) {
        if (hosted) {
            Streams.declare(declarer, PLAIN.toList(), Map.of());
        } else {
            declarer.declare(PLAIN);
            declarer.declareStream(StreamNames.ERRORS, true, PLAIN);
        }
    }

    /** in -> raw -> relay -> count, of which the ends are hosted. */
    private static StormTopology between(boolean hosted, Consumer<OwnCodeBuilder> raw) {
        OwnCodeBuilder builder = new OwnCodeBuilder();
        builder.setSpout("in", new Spout(hosted));
        raw.accept(builder);
        builder.setBolt("relay", new Bolt(false, (input, out) -> out.emit(input, List.of(input.toString()))))
                .customGrouping("raw", new BySize());
        builder.setBolt("count", new Bolt(hosted, (input, out) -> out.emit(Streams.WATERMARKS, List.of(1, 2))))
                .shuffleGrouping("relay")
                .allGrouping("count", Streams.WATERMARKS);
        return builder.createTopology();
    }

    private static StormTopology with(boolean hosted, Body body) {
        return between(
                hosted, builder -> builder.setBolt("raw", new Bolt(false, body)).shuffleGrouping("in"));
    }

    private WrappedTask task(StormTopology topology, String id) throws IOException {
        return new WrappedTask(topology, CONFIG, id, Files.createDirectories(logs.resolve("6700")));
    }

    private WrappedTask task(Body body) throws IOException {
        return task(with(true, body), "raw");
    }

    private Path deadLetters() {
        return logs.resolve("6700").resolve(DeadLetters.FILE_NAME);
    }

    @Test
    void eachAnchoredEmitGetsAChildOfTheInputsIdAndAReplayGetsTheSame() throws IOException {
        WrappedTask raw = task((input, out) -> {
            out.emit(input, List.of(input.getFields() + " " + input.getValues()));
            out.emitDirect(1, StreamNames.ERRORS, input, List.of("direct"));
            CompletableFuture.runAsync(() -> out.emit(input, List.of("later"))).join();
            out.ack(input);
        });
        raw.execute("in", "a", ID);
        raw.execute("in", "a", ID);

        List<Emitted> once = List.of(
                new Emitted("default", List.of("[text] [a]", ID.child(0))),
                new Emitted("errors", List.of("direct", ID.child(0))),
                new Emitted("default", List.of("later", ID.child(1))));
        assertThat(raw.emitted)
                .isEqualTo(Stream.concat(once.stream(), once.stream()).toList());
        assertThat(raw.errors).isEmpty();
    }

    @Test
    void theNextRawBoltAndItsGroupingDoNotSeeTheId() throws IOException {
        StormTopology topology = with(true, (input, out) -> {});
        WrappedTask relay = task(topology, "relay");
        relay.execute("raw", "a", ID);

        assertThat(relay.emitted.get(0).values()).last().isEqualTo(ID.child(0));
        assertThat(relay.emitted.get(0).values()).first().asString().contains("[a]");
        byte[] grouping = Utils.getComponentCommon(topology, "relay")
                .get_inputs()
                .get(new GlobalStreamId("raw", "default"))
                .get_custom_serialized();
        assertThat(Utils.javaDeserialize(grouping, CustomStreamGrouping.class).chooseTasks(1, List.of("a", ID)))
                .containsExactly(1);
    }

    static Stream<Body> defeats() {
        return Stream.of(
                (input, out) -> out.emit(List.of("b")),
                (input, out) -> out.emit(List.of(input, input), List.of("b")),
                (input, out) -> {
                    out.ack(input);
                    out.emit(input, List.of("b"));
                });
    }

    @ParameterizedTest
    @MethodSource("defeats")
    void anEmitThatCannotBeIdentifiedPassesAndIsReportedOnce(Body body) throws IOException {
        WrappedTask raw = task(body);
        raw.execute("in", "a", ID);
        raw.execute("in", "a", ID);

        assertThat(raw.emitted)
                .hasSize(2)
                .containsOnly(new Emitted("default", List.of("b", RecordId.unidentified(new Origin("raw", 0)))));
        assertThat(raw.errors).singleElement().asString().contains("so count cannot tell");
    }

    @Test
    void aTopologyOfRawComponentsIsLeftAlone() throws IOException {
        StormTopology topology = with(false, (input, out) -> {
            out.emit(List.of("b"));
            throw new NumberFormatException();
        });
        WrappedTask raw = task(topology, "raw");

        assertThatThrownBy(() -> raw.execute("in", "a")).isInstanceOf(NumberFormatException.class);
        assertThat(raw.emitted).containsExactly(new Emitted("default", List.of("b")));
        assertThat(Utils.getComponentCommon(topology, "raw").get_streams())
                .containsOnlyKeys("default", "errors")
                .allSatisfy(
                        (name, stream) -> assertThat(stream.get_output_fields()).containsExactly("text"));
    }

    static Stream<Body> failures() {
        return Stream.of(
                (input, out) -> out.emit(input, List.of(Long.parseLong(input.getString(0)))),
                (input, out) -> {
                    out.reportError(new NumberFormatException("For input string: \"x\""));
                    out.fail(input);
                },
                (input, out) -> {
                    out.fail(input);
                    out.reportError(new NumberFormatException("For input string: \"x\""));
                });
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aRecordThatKeepsFailingBecomesOneDeadLetter(Body body) throws IOException {
        assertRejects(task(body));
    }

    @Test
    void aBasicBoltsFailedExceptionIsTheCause() throws IOException {
        assertRejects(task(
                between(true, builder -> builder.setBolt("raw", new Parser()).shuffleGrouping("in")), "raw"));
    }

    private void assertRejects(WrappedTask raw) {
        for (int attempt = 0; attempt < 5; attempt++) {
            raw.execute("in", "x", ID);
        }
        assertThat(raw.outcomes).containsExactly("fail", "fail", "fail", "ack", "ack");
        assertThat(raw.emitted).containsExactly(new Emitted(StreamNames.REJECTED, List.of()));
        assertThat(deadLetters())
                .content()
                .hasLineCount(1)
                .contains("\"source\":\"in.csv\",\"line\":7", "NumberFormatException", "{\\\"text\\\":\\\"x\\\"}");
    }

    @Test
    void anOutageRejectsNothingAndOnlyALongOneThatIsThrownEndsTheWorker() throws IOException {
        WrappedTask raw = task((input, out) -> {
            throw new UncheckedIOException(new IOException("Connection refused"));
        });
        for (int attempt = 0; attempt < 100; attempt++) {
            raw.execute("in", "a", ID);
        }
        assertThat(raw.outcomes).hasSize(100).containsOnly("fail");

        raw.nanos += PoisonRecords.LONGEST_THROWN_OUTAGE.toNanos() + 1;
        assertThatThrownBy(() -> raw.execute("in", "a", ID)).isInstanceOf(UncheckedIOException.class);
        assertThat(deadLetters()).doesNotExist();
    }

    @Test
    void besideStormsCheckpointsAHostSignalsUnanchoredAndDoesNotWaitForItself() throws IOException {
        StormTopology topology =
                between(true, builder -> builder.setBolt("raw", new Stateful()).shuffleGrouping("in"));
        WrappedTask count = task(topology, "count");
        count.execute("relay", "a");

        assertThat(count.emitted).containsExactly(new Emitted(Streams.WATERMARKS, List.of(1, 2)));
        assertThat(Utils.getComponentCommon(topology, "count").get_inputs().keySet())
                .filteredOn(input -> input.get_streamId().equals(CheckpointSpout.CHECKPOINT_STREAM_ID))
                .map(GlobalStreamId::get_componentId)
                .containsExactly("relay");
    }
}
