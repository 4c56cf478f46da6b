package dev.isobar.workflows.compiled;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.compiled.CompiledTopology;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.ShippedDrawing;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.capture.Capture;
import dev.isobar.compiler.capture.Captured;
import dev.isobar.compiler.capture.MainClass;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Topology;
import dev.isobar.sandbox.StormLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Reads topologies from jars and clusters. Every method blocks; interrupt the thread to cancel. */
public final class TopologyOpener {
    private static final int LONGEST_NAME = 150;
    private static final String FROM_A_CLUSTER =
            "A cluster gives back no credentials, so Isobar does not submit what it read from one.";

    private static final String INACTIVE =
            " asks for an inactive topology, and Isobar starts every topology active. Use storm jar.";

    private TopologyOpener() {}

    /** What the user must know before {@link #jar} is called. */
    public static String warning(String mainClass) {
        return "This runs " + mainClass
                + " on this computer, with your rights, as storm jar would. Its submit reaches no cluster.";
    }

    /** Runs the user's code in another JVM. Returns each topology that it would submit: at least one. */
    public static List<OpenedTopology> jar(MainClass main, Duration timeout)
            throws IOException, ClusterException, InterruptedException {
        List<OpenedTopology> all = new ArrayList<>();
        try (TempFolder work = new TempFolder("isobar-capture")) {
            Captured captured = Capture.run(main, StormLibraries.installed().worker(), work.folder(), timeout);
            for (Captured.Submit submit : captured.topologies()) {
                all.add(withTempFolder(scratch -> captured(main, submit, captured.caution(), scratch)));
            }
            return all;
        } catch (IOException | ClusterException | InterruptedException | RuntimeException e) {
            for (OpenedTopology opened : all) {
                opened.close();
            }
            throw e;
        }
    }

    /**
     * Runs nothing. Where Nimbus cannot be asked for the topology itself, the result has only what {@code reading}
     * contains.
     */
    public static OpenedTopology running(Cluster cluster, TopologyReading reading)
            throws IOException, ClusterException, InterruptedException {
        TopologySummary listed = reading.summary();
        Optional<Plan> plan = reading.config().plan().flatMap(Plan::parse);
        String origin = listed.id() + " at " + cluster.address();
        return withTempFolder(scratch -> {
            Optional<Submission> submission = Optional.empty();
            List<String> cautions = new ArrayList<>();
            reading.config().plan().flatMap(Plan::newerFormatWarning).ifPresent(cautions::add);
            try {
                // A submission takes only a safe name, and Nimbus is asked by the id.
                TopologySummary safe = new TopologySummary(
                        listed.id(),
                        safe(listed.name()),
                        listed.status(),
                        listed.uptime(),
                        listed.workers(),
                        listed.executors(),
                        listed.tasks());
                Submission whole =
                        cluster.deployer().retrieve(safe, scratch.folder().resolve(safe.name() + ".jar"));
                whole.unmasked().stream()
                        .sorted()
                        .forEach(key -> cautions.add("Nimbus masks the setting " + key + ", so it is left out."));
                submission = Optional.of(whole.withConfig(whole.unmasked(), Map.of()));
            } catch (ClusterException e) {
                cautions.add("Its classes, fields, config and jar are not known. " + e.getMessage());
            }
            // A reading has the cards of Isobar's own topologies, where Thrift has the bolts that host them.
            CompiledTopology compiled = submission.isEmpty() || plan.isPresent()
                    ? CompiledTopology.of(reading)
                    : CompiledTopology.of(submission.get()).sizedAs(reading);
            if (compiled.subscriptions().isEmpty()
                    && submission.isEmpty()
                    && reading.workers().isEmpty()) {
                cautions.add("Storm UI tells its wires only once it is scheduled.");
            }
            Optional<Topology> drawing = submission.isEmpty()
                    ? Optional.empty()
                    : ShippedDrawing.in(submission.get().jar(), safe(listed.name()));
            return new OpenedTopology(
                    listed.name(),
                    origin,
                    compiled,
                    submission,
                    plan,
                    drawing,
                    Optional.of(FROM_A_CLUSTER),
                    cautions,
                    scratch);
        });
    }

    /** Copies the jar, since the user may rebuild the original while the topology is open. */
    private static OpenedTopology captured(
            MainClass main, Captured.Submit submit, Optional<String> caution, TempFolder scratch)
            throws IOException, ClusterException {
        String name = safe(submit.name());
        Path jar = Files.copy(main.jar(), scratch.folder().resolve(name + ".jar"));
        byte[] thrift = Files.readAllBytes(Path.of(submit.thriftFile()));
        Submission submission = new Submission(name, jar, thrift, submit.config(), submit.credentials());
        Optional<Plan> plan =
                new ObjectMapper().readValue(submit.config(), Map.class).get(ConfigKeys.PLAN) instanceof String json
                        ? Plan.parse(json)
                        : Optional.empty();
        return new OpenedTopology(
                submit.name(),
                main.name() + " in " + main.jar().getFileName(),
                CompiledTopology.of(submission),
                Optional.of(submission),
                plan,
                ShippedDrawing.in(jar, name).filter(drawing -> plan.isPresent()),
                Optional.of(main.name() + INACTIVE).filter(unused -> submit.inactive()),
                caution.stream().toList(),
                scratch);
    }

    static String safe(String name) {
        return TopologyCompiler.stormName(StringUtils.left(name, LONGEST_NAME));
    }

    private interface Opening {
        OpenedTopology in(TempFolder scratch) throws IOException, ClusterException, InterruptedException;
    }

    private static OpenedTopology withTempFolder(Opening opening)
            throws IOException, ClusterException, InterruptedException {
        TempFolder scratch = new TempFolder("isobar-opened");
        try {
            return opening.in(scratch);
        } catch (IOException | ClusterException | InterruptedException | RuntimeException e) {
            scratch.close();
            throw e;
        }
    }
}
