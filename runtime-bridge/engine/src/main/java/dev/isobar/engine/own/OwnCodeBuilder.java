package dev.isobar.engine.own;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.probe.protocol.WorkerJson;
import dev.isobar.engine.host.SourceSpout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.CheckpointSpout;
import org.apache.storm.state.State;
import org.apache.storm.topology.BasicBoltExecutor;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.CheckpointTupleForwarder;
import org.apache.storm.topology.IBasicBolt;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.IStatefulBolt;
import org.apache.storm.topology.IStatefulComponent;
import org.apache.storm.topology.IStatefulWindowedBolt;
import org.apache.storm.topology.IWindowedBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.StatefulBoltExecutor;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/**
 * A builder for topologies that mix hosted components with raw Storm ones. Record ids pass through the raw bolts, which see
 * only the drawing's fields. Sources are not paced by acks if a raw bolt downstream delays its acks on purpose.
 */
public class OwnCodeBuilder extends TopologyBuilder {
    private final Map<String, IRichBolt> bolts = new HashMap<>();
    private final Map<String, IBasicBolt> basicBolts = new HashMap<>();

    /** The bolt as Storm runs it: a basic, windowed or stateful one goes inside Storm's executor for its kind. */
    static IRichBolt executorFor(IComponent bolt) {
        OwnCodeBuilder scratch = new OwnCodeBuilder();
        if (bolt instanceof IStatefulWindowedBolt<?> both) {
            scratch.setBolt("bolt", both);
        } else if (bolt instanceof IStatefulBolt<?> stateful) {
            scratch.setBolt("bolt", stateful);
        } else if (bolt instanceof IWindowedBolt windowed) {
            scratch.setBolt("bolt", windowed);
        } else if (bolt instanceof IBasicBolt basic) {
            return new BasicBoltExecutor(new BasicBoltWrapper(basic));
        } else {
            scratch.setBolt("bolt", (IRichBolt) bolt);
        }
        return requireNonNull(scratch.bolts.get("bolt"));
    }

    @Override
    public BoltDeclarer setBolt(String id, IRichBolt bolt, Number executors) {
        BoltDeclarer declarer = bolt instanceof InWorkerBolt proxy && proxy.is(IStatefulComponent.class)
                ? setBolt(id, new StatefulStandIn(proxy), executors)
                : super.setBolt(id, bolt, executors);
        bolts.put(id, bolt);
        return declarer;
    }

    @Override
    public BoltDeclarer setBolt(String id, IBasicBolt bolt, Number executors) {
        basicBolts.put(id, bolt);
        return super.setBolt(id, bolt, executors);
    }

    @Override
    public StormTopology createTopology() {
        StormTopology topology = super.createTopology();
        boolean checkpointed = topology.get_spouts().containsKey(CheckpointSpout.CHECKPOINT_COMPONENT_ID);
        Set<String> hosts = bolts.keySet().stream()
                .filter(id -> IdStreams.isHosted(Utils.getComponentCommon(topology, id)))
                .collect(Collectors.toSet());
        Set<String> reached = IdStreams.extend(topology);
        bolts.forEach((id, bolt) -> {
            Bolt spec = requireNonNull(topology.get_bolts().get(id));
            if (!hosts.contains(id)) {
                IRichBolt inner =
                        reached.contains(id) && basicBolts.containsKey(id) ? executorFor(basicBolts.get(id)) : bolt;
                IRichBolt wrapped = checkpointed && !isStateful(bolt) ? new CheckpointTupleForwarder(inner) : inner;
                spec.set_bolt_object(serialized(new BoltWrapper(wrapped, inner, isWindowed(bolt, spec.get_common()))));
                if (holdsTuples(bolt, spec.get_common())) {
                    unthrottle(topology, id, new HashSet<>());
                }
            } else if (checkpointed) {
                spec.set_bolt_object(serialized(new ForwardingHost(bolt)));
                // A window subscribes to its own tasks, and would deadlock waiting for a checkpoint tuple from itself.
                spec.get_common().get_inputs().remove(new GlobalStreamId(id, CheckpointSpout.CHECKPOINT_STREAM_ID));
            }
        });
        return topology;
    }

    static ComponentObject serialized(Object component) {
        return ComponentObject.serialized_java(Utils.javaSerialize(component));
    }

    private static boolean isStateful(IRichBolt bolt) {
        return bolt instanceof StatefulBoltExecutor
                || (bolt instanceof InWorkerBolt proxy && proxy.is(IStatefulComponent.class));
    }

    private static boolean isWindowed(IRichBolt bolt, ComponentCommon common) {
        return (bolt instanceof InWorkerBolt proxy && proxy.is(IWindowedBolt.class))
                || Stream.of(Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_COUNT, Config.TOPOLOGY_BOLTS_WINDOW_LENGTH_DURATION_MS)
                        .anyMatch(Utils.parseJson(common.get_json_conf())::containsKey);
    }

    /** Whether the bolt delays acks: until a checkpoint, the end of a window, or a tick on which it writes a batch. */
    private static boolean holdsTuples(IRichBolt bolt, ComponentCommon common) {
        return isStateful(bolt)
                || isWindowed(bolt, common)
                || Utils.parseJson(common.get_json_conf()).containsKey(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS);
    }

    private static void unthrottle(StormTopology topology, String id, Set<String> visited) {
        SpoutSpec spout = topology.get_spouts().get(id);
        Bolt bolt = topology.get_bolts().get(id);
        if (spout != null) {
            Map<String, Object> config =
                    new HashMap<>(Utils.parseJson(spout.get_common().get_json_conf()));
            config.putIfAbsent(SourceSpout.PACED_BY_ACKS, false);
            spout.get_common().set_json_conf(WorkerJson.write(config));
        } else if (bolt != null && visited.add(id)) {
            bolt.get_common()
                    .get_inputs()
                    .keySet()
                    .forEach(input -> unthrottle(topology, input.get_componentId(), visited));
        }
    }

    /** Makes Storm set up checkpoints for a stateful bolt that is constructed only in the worker. It never runs. */
    private static final class StatefulStandIn extends BaseStatefulBolt<State> {
        private static final long serialVersionUID = 1;

        private final InWorkerBolt bolt;

        StatefulStandIn(InWorkerBolt bolt) {
            this.bolt = bolt;
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            bolt.declareOutputFields(declarer);
        }

        @Override
        public void initState(State state) {}

        @Override
        public void execute(Tuple tuple) {}
    }
}
