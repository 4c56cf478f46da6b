package dev.isobar.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.sandbox.StormLibraries;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** Flux's own parser and builder, on the class path that {@code storm jar} gives them. */
public final class RealFlux implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String FLUX = "org.apache.storm.flux.";

    private final URLClassLoader loader;

    public RealFlux(Path... more) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path path : Stream.of(List.of(jar()), StormLibraries.installed().worker(), List.of(more))
                .flatMap(List::stream)
                .toList()) {
            urls.add(path.toUri().toURL());
        }
        loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static Path jar() throws IOException {
        return TopologyJar.homeOf(FLUX + "Flux");
    }

    /** What Flux reads, with includes merged, and without the order and the labels that mean nothing to Storm. */
    public JsonNode meaning(String yaml, Map<String, String> filter) throws Exception {
        ObjectNode read = JSON.valueToTree(parse(yaml, filter));
        read.remove("includes");
        read.get("streams").forEach(stream -> ((ObjectNode) stream).remove("name"));
        for (String key : List.of("components", "streams")) {
            List<JsonNode> sorted = read.get(key)
                    .valueStream()
                    .sorted(Comparator.comparing(JsonNode::toString))
                    .toList();
            ((ArrayNode) read.get(key)).removeAll().addAll(sorted);
        }
        return read;
    }

    /** What Flux would submit. */
    Submission build(Path file, Path jar, Map<String, String> filter) throws Exception {
        Object definition = parse(Files.readString(file), filter);
        Object config = call(FLUX + "FluxBuilder", "buildConfig", definition);
        Object context = loader.loadClass(FLUX + "model.ExecutionContext")
                .getConstructors()[0]
                .newInstance(definition, config);
        Object topology = call(FLUX + "FluxBuilder", "buildTopology", context);
        return new Submission(
                JSON.valueToTree(definition).get("name").asText(),
                jar,
                (byte[]) call("org.apache.storm.utils.Utils", "thriftSerialize", topology),
                JSON.writeValueAsString(config),
                Map.of());
    }

    /** The filter stands in for the environment too, which a test cannot set. */
    private Object parse(String yaml, Map<String, String> filter) throws Exception {
        Properties properties = new Properties();
        properties.putAll(filter);
        return call(
                FLUX + "parser.FluxParser",
                "parseInputStream",
                new ByteArrayInputStream(yaml.getBytes(UTF_8)),
                false,
                true,
                properties,
                false);
    }

    private Object call(String type, String name, Object... arguments) throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            Method method = Stream.of(loader.loadClass(type).getMethods())
                    .filter(one -> one.getName().equals(name) && one.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow();
            return method.invoke(null, arguments);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
