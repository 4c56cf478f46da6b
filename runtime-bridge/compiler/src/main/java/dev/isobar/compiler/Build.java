package dev.isobar.compiler;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.Plan;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.storm.Config;

/**
 * Everything that a submit needs.
 *
 * @param name the topology's name, in the characters that are safe in Storm
 * @param topology a file with the Thrift form of the {@code StormTopology}
 * @param config its config, as JSON
 */
public record Build(String name, Path jar, Path topology, String config) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Storm turns its timeouts into milliseconds in an int, which holds 24 days. */
    private static final int DEBUG_TIMEOUT_SECONDS = 7 * 24 * 60 * 60;

    Build withPlan(Plan plan) throws JsonProcessingException {
        return with(settings -> settings.put(ConfigKeys.PLAN, plan.json()));
    }

    Build withLowRate() throws JsonProcessingException {
        return with(settings -> settings.put(ConfigKeys.LOW_RATE, true));
    }

    /** Tuples are serialized even between tasks of one worker, so what would fail on several workers fails on one. */
    Build serializingEveryTuple() throws JsonProcessingException {
        return with(settings ->
                settings.putIfAbsent(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, settings.booleanNode(true)));
    }

    /**
     * A build with one worker, which waits for a debugger on a loopback port. Timeouts are off, so that a breakpoint
     * does not kill it.
     */
    public Build forDebugger(int port) throws JsonProcessingException {
        return with(settings -> {
            JsonNode written = settings.path(Config.TOPOLOGY_WORKER_CHILDOPTS);
            ArrayNode options = settings.putArray(Config.TOPOLOGY_WORKER_CHILDOPTS);
            written.forEach(options::add);
            if (written.isTextual()) {
                Stream.of(written.asText().split("\\s+", -1))
                        .filter(option -> !option.isEmpty())
                        .forEach(options::add);
            }
            options.add("-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:" + port);
            settings.put(Config.TOPOLOGY_WORKERS, 1)
                    .put(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, false)
                    .put(Config.TOPOLOGY_WORKER_TIMEOUT_SECS, DEBUG_TIMEOUT_SECONDS)
                    .put(Config.TOPOLOGY_SUBPROCESS_TIMEOUT_SECS, DEBUG_TIMEOUT_SECONDS);
        });
    }

    private Build with(Consumer<ObjectNode> change) throws JsonProcessingException {
        ObjectNode settings = (ObjectNode) JSON.readTree(config);
        change.accept(settings);
        return new Build(name, jar, topology, settings.toString());
    }
}
