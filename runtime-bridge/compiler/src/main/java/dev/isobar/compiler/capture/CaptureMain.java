package dev.isobar.compiler.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.child.ParentJvm;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The child JVM of {@link Capture}. It takes the place of Nimbus through {@link NimbusClient.LocalOverride}. */
public final class CaptureMain implements InvocationHandler {

    /** No class has this name, so a client that bypasses the override cannot connect either. */
    private static final String NO_TRANSPORT = "isobar.IsOnlyReadingThisTopologyAndReachesNoCluster";

    /** An exported jar would switch the probe on for this JVM's config. A submit does it for the cluster's. */
    private static final Map<String, String> FIXED = Map.of(
            Config.STORM_THRIFT_TRANSPORT_PLUGIN, NO_TRANSPORT,
            Config.NIMBUS_THRIFT_TLS_TRANSPORT_PLUGIN, NO_TRANSPORT,
            ConfigKeys.PROBE, "false");

    private static final int MOST_TOPOLOGIES = 16;
    private static final int SECONDS_AFTER_A_SUBMIT = 10;
    private static final int FRAMES_SHOWN = 4;

    private final Path results;
    private final ParentJvm parent;

    /** False for each submit, and true when the main class has ended. */
    private final BlockingQueue<Boolean> events = new LinkedBlockingQueue<>();

    private int submits;

    record Request(String className, List<String> arguments, Map<String, String> settings, String resultFolder)
            implements Serializable {}

    /** The main class was still running when this JVM ended. */
    record Stopped() implements Serializable {}

    private CaptureMain(Path results, ParentJvm parent) {
        this.results = results;
        this.parent = parent;
    }

    public static void main(String[] args) {
        ParentJvm.serve(
                Request.class,
                (request, parent) -> new CaptureMain(Path.of(request.resultFolder()), parent).run(request));
    }

    private void run(Request request) throws IOException, InterruptedException {
        replaceNimbus(request.settings());
        new Thread(() -> call(request.className(), request.arguments().toArray(String[]::new)), "main").start();
        // Many main classes keep running after their submit, to print metrics or to kill the topology.
        Boolean ended = events.take();
        while (ended != null && !ended) {
            ended = events.poll(SECONDS_AFTER_A_SUBMIT, TimeUnit.SECONDS);
        }
        if (ended == null) {
            stop();
        }
    }

    private void replaceNimbus(Map<String, String> settings) throws IOException {
        Path config = Files.writeString(
                results.resolve("storm.yaml"),
                FIXED.entrySet().stream()
                        .map(setting -> setting.getKey() + ": " + setting.getValue() + "\n")
                        .collect(joining()));
        System.setProperty("storm.conf.file", config.toString());
        // As bin/storm.py passes them on. They win over the file.
        System.setProperty(
                "storm.options",
                settings.entrySet().stream()
                        .filter(setting -> !FIXED.containsKey(setting.getKey()))
                        .map(setting -> URLEncoder.encode(setting.getKey() + "=" + setting.getValue(), UTF_8))
                        .collect(joining(",")));
        // StormSubmitter insists on a file to upload.
        System.setProperty("storm.jar", config.toString());
        var unused = new NimbusClient.LocalOverride((Nimbus.Iface)
                Proxy.newProxyInstance(Nimbus.class.getClassLoader(), new Class<?>[] {Nimbus.Iface.class}, this));
    }

    private void call(String className, String[] arguments) {
        try {
            Method main = Class.forName(className).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) {
                throw new NoSuchMethodException();
            }
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (NoSuchMethodException e) {
            parent.fail("It has no method public static void main(String[]).");
        } catch (InvocationTargetException e) {
            parent.fail(describe(requireNonNull(e.getCause())));
        } catch (ReflectiveOperationException | LinkageError e) {
            parent.fail(describe(e));
        } finally {
            events.add(true);
        }
    }

    @Override
    public @Nullable Object invoke(Object nimbus, Method method, @Nullable Object[] arguments)
            throws IOException, TException {
        switch (method.getName()) {
            case "submitTopology", "submitTopologyWithOpts" -> {
                keep(
                        (String) requireNonNull(arguments[0]),
                        (String) requireNonNull(arguments[2]),
                        (StormTopology) requireNonNull(arguments[3]),
                        Optional.ofNullable(arguments.length > 4 ? (SubmitOptions) arguments[4] : null));
                return null;
            }
            case "isTopologyNameAllowed" -> {
                return true;
            }
            case "beginFileUpload" -> {
                return "nowhere";
            }
            case "uploadChunk", "finishFileUpload" -> {
                return null;
            }
            case "getTopologySummaries" -> {
                return List.of();
            }
            case "getClusterInfo" -> {
                return new ClusterSummary(List.of(), List.of(), List.of());
            }
            default ->
                throw new TException(
                        "It asked for " + method.getName() + ", and there is no cluster while Isobar reads it");
        }
    }

    private synchronized void keep(String name, String config, StormTopology topology, Optional<SubmitOptions> options)
            throws IOException, TException {
        if (submits == MOST_TOPOLOGIES) {
            stop();
        }
        Path thrift = Files.write(
                results.resolve(submits++ + ".thrift"), new TSerializer().serialize(Utils.addVersions(topology)));
        parent.answer(new Captured.Submit(
                name,
                thrift.toString(),
                ownPart(config),
                options.filter(SubmitOptions::is_set_creds)
                        .map(given -> Map.copyOf(given.get_creds().get_creds()))
                        .orElse(Map.of()),
                options.filter(given -> given.get_initial_status() == TopologyInitialStatus.INACTIVE)
                        .isPresent()));
        events.add(false);
    }

    /** Drops this JVM's Storm defaults from the config. Many main classes copy them in, and they fit no cluster. */
    private static String ownPart(String json) {
        Map<String, Object> config = new HashMap<>(Utils.parseJson(json));
        config.remove(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_SCHEME);
        config.remove(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD);
        if (NO_TRANSPORT.equals(config.get(Config.STORM_THRIFT_TRANSPORT_PLUGIN))) {
            config.entrySet()
                    .removeAll(Utils.parseJson(JSONValue.toJSONString(Utils.readStormConfig()))
                            .entrySet());
        }
        return JSONValue.toJSONString(config);
    }

    private static String describe(Throwable failure) {
        StringBuilder text = new StringBuilder(failure.toString());
        Throwable cause = failure;
        for (int depth = 0; depth < FRAMES_SHOWN && cause.getCause() != null; depth++) {
            cause = cause.getCause();
            text.append("\nCaused by ").append(cause);
        }
        Stream.of(cause.getStackTrace())
                .filter(frame ->
                        frame.getModuleName() == null && !frame.getClassName().startsWith(CaptureMain.class.getName()))
                .limit(FRAMES_SHOWN)
                .forEach(frame -> text.append("\n    at ").append(frame));
        return text.toString();
    }

    private void stop() {
        parent.answer(new Stopped());
        ParentJvm.exit(0);
    }
}
