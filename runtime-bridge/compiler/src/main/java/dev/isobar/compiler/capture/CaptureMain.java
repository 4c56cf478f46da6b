package dev.isobar.compiler.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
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

/** The other JVM of {@link Capture}. It stands where Nimbus would, by the switch that Storm has for its own local mode. */
public final class CaptureMain implements InvocationHandler {
    static final String THRIFT = ".thrift";
    static final String FACTS = ".properties";
    static final String FAILURE = "failure.txt";
    static final String STOPPED = "stopped";
    static final String NAME = "name";
    static final String CONFIG = "config";
    static final String INACTIVE = "inactive";
    static final String CREDENTIAL = "credential.";

    /** No class has this name, so a client that goes round the switch cannot connect either. */
    private static final String NO_TRANSPORT = "isobar.IsOnlyReadingThisTopologyAndReachesNoCluster";

    private static final int MOST_TOPOLOGIES = 16;
    private static final int SECONDS_AFTER_A_SUBMIT = 10;
    private static final int FRAMES_SHOWN = 4;

    private final Path results;
    private final BlockingQueue<Boolean> events = new LinkedBlockingQueue<>();
    private int submits;

    private CaptureMain(Path results) {
        this.results = results;
    }

    /** Takes the folder for the results, the main class and its arguments. */
    public static void main(String[] args) throws Exception {
        CaptureMain capture = new CaptureMain(Path.of(args[0]));
        ProcessHandle.current().parent().ifPresent(isobar -> {
            var unused = isobar.onExit().thenRun(CaptureMain::end);
        });
        capture.cutOff();
        Thread user = new Thread(() -> capture.call(args[1], Arrays.copyOfRange(args, 2, args.length)), "main");
        user.start();
        // An event tells whether the main class has ended. Many wait after their submit, to print figures or to kill
        // it.
        Boolean ended = capture.events.take();
        while (ended != null && !ended) {
            ended = capture.events.poll(SECONDS_AFTER_A_SUBMIT, TimeUnit.SECONDS);
        }
        if (ended == null) {
            capture.stop();
        }
        end();
    }

    private void cutOff() throws IOException {
        Path config = Files.writeString(
                results.resolve("storm.yaml"),
                Stream.of(Config.STORM_THRIFT_TRANSPORT_PLUGIN, Config.NIMBUS_THRIFT_TLS_TRANSPORT_PLUGIN)
                        .map(key -> key + ": " + NO_TRANSPORT + "\n")
                        .collect(joining()));
        System.setProperty("storm.conf.file", config.toString());
        System.clearProperty("storm.options");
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
            fail("It has no method public static void main(String[]).");
        } catch (InvocationTargetException e) {
            fail(describe(requireNonNull(e.getCause())));
        } catch (ReflectiveOperationException | LinkageError e) {
            fail(describe(e));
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
        Properties facts = new Properties();
        facts.setProperty(NAME, name);
        facts.setProperty(CONFIG, ownPart(config));
        options.filter(given -> given.get_initial_status() == TopologyInitialStatus.INACTIVE)
                .ifPresent(given -> facts.setProperty(INACTIVE, ""));
        options.filter(SubmitOptions::is_set_creds)
                .ifPresent(given -> given.get_creds()
                        .get_creds()
                        .forEach((key, value) -> facts.setProperty(CREDENTIAL + key, value)));
        Files.write(results.resolve(submits + THRIFT), new TSerializer().serialize(Utils.addVersions(topology)));
        Path draft = results.resolve("draft");
        try (OutputStream out = Files.newOutputStream(draft)) {
            facts.store(out, null);
        }
        Files.move(draft, results.resolve(submits++ + FACTS));
        events.add(false);
    }

    /** Many a main class starts from all of Storm's config, which here is no cluster's. */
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

    private void fail(String reason) {
        try {
            Files.write(results.resolve(FAILURE), reason.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void stop() throws IOException {
        Files.writeString(results.resolve(STOPPED), "");
        end();
    }

    /** Skips the shutdown hooks, which may wait for a cluster. */
    private static void end() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
