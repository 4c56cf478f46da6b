package dev.isobar.compiler.preview.jvm;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.probe.protocol.StreamNames;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.ThriftTopologyUtils;
import org.apache.storm.utils.Utils;

/** The config and {@link TopologyContext} for the user's own spouts and bolts, with one task per component. */
final class OwnContexts {
    private final StormTopology topology;
    private final Map<String, Object> config = new HashMap<>(Utils.readDefaultConfig());
    private final Map<Integer, String> components = new HashMap<>();
    private final Map<String, List<Integer>> tasks = new HashMap<>();
    private final Map<String, Map<String, Fields>> fields = new HashMap<>();
    private final Path folder;

    OwnContexts(Class<?> generated, Path jar) throws ReflectiveOperationException, IOException {
        topology = (StormTopology) generated.getMethod("topology").invoke(null);
        config.putAll((Config) generated.getMethod("config").invoke(null));
        config.put(Config.TOPOLOGY_NAME, "preview");
        for (String id : new TreeSet<>(ThriftTopologyUtils.getComponentIds(topology))) {
            tasks.put(id, List.of(tasks.size() + 1));
            components.put(tasks.size(), id);
            Map<String, Fields> streams = new HashMap<>();
            ThriftTopologyUtils.getComponentCommon(topology, id)
                    .get_streams()
                    .forEach((stream, info) -> streams.put(
                            stream,
                            new Fields(info.get_output_fields().stream()
                                    .filter(field -> !field.equals(StreamNames.ORIGIN_FIELD))
                                    .toList())));
            fields.put(id, streams);
        }
        // Unpacks the jar's resources for multilang scripts, as a supervisor does.
        folder = jar.resolveSibling("worker");
        Files.createDirectories(folder.resolve("resources"));
        try (FileSystem packed = FileSystems.newFileSystem(jar);
                Stream<Path> entries = Files.walk(packed.getPath(""))) {
            for (Path entry : entries.filter(path -> path.startsWith("resources") && Files.isRegularFile(path))
                    .toList()) {
                Path copy = folder.resolve(entry.toString());
                Files.createDirectories(requireNonNull(copy.getParent()));
                Files.copy(entry, copy);
            }
        }
    }

    Map<String, Object> config() {
        return config;
    }

    TopologyContext of(String component) {
        return new TopologyContext(
                topology,
                config,
                components,
                tasks,
                fields,
                Map.of(),
                "preview-1-0",
                folder.resolve("resources").toString(),
                folder.toString(),
                requireNonNull(tasks.get(component)).get(0),
                0,
                List.copyOf(components.keySet()),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new AtomicBoolean(),
                new StormMetricRegistry());
    }
}
