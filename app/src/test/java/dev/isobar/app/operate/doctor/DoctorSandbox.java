package dev.isobar.app.operate.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Doctor;
import dev.isobar.cluster.doctor.DrawingFacts;
import dev.isobar.cluster.doctor.Finding;
import dev.isobar.cluster.doctor.Observation;
import dev.isobar.cluster.doctor.Performance;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.jar.ProbeJar;
import dev.isobar.components.testing.Given;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.testing.TopologyJar;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.doctor.DoctorDrawings;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TSerializer;

/** A sandbox in which several topologies are examined side by side. */
final class DoctorSandbox implements AutoCloseable {
    /** For how many polls in a row a diagnosis must hold. */
    private static final int STABLE_POLLS = 4;

    private static final int STABLE_POLLS_IF_HEALTHY = 10;

    private final Path folder;
    private final Workflows workflows;
    private final Cluster cluster;
    private final Path plainJar;
    private final Path probedJar;

    DoctorSandbox(Path folder) throws Exception {
        this.folder = folder;
        workflows = new Workflows(
                new Home(folder.resolve("home")),
                new ProjectSecrets(new MemoryKeychain(), name -> Given.PASSWORD),
                Map.of());
        cluster = workflows.sandbox().get().cluster();
        plainJar = TopologyJar.pack(folder, FaultyComponents.class);
        probedJar = folder.resolve("probed.jar");
        ProbeJar.copyWithProbe(plainJar, probedJar);
    }

    Cluster cluster() {
        return cluster;
    }

    TopologySummary submit(FaultCase faultCase, StormTopology topology, String config) throws Exception {
        return cluster.submit(
                new Submission(
                        faultCase.name(),
                        faultCase.probed() ? probedJar : plainJar,
                        new TSerializer().serialize(topology),
                        config,
                        Map.of()),
                (bytes, total) -> {});
    }

    TopologySummary run(String name, String yaml) throws Exception {
        return workflows
                .runner()
                .run(
                        TopologyFile.parse(folder.resolve(name + TopologyFile.SUFFIX), yaml)
                                .topology(),
                        new Bindings(folder, folder, Map.of()),
                        progress -> {})
                .topology();
    }

    RunningCase start(FaultCase faultCase) throws Exception {
        return new RunningCase(faultCase, faultCase.start().on(this, faultCase));
    }

    /**
     * Runs the cases together, and kills each once its diagnosis is stable. A healthy case must never have a finding.
     */
    void examine(FaultCase... cases) throws Exception {
        List<RunningCase> open = new ArrayList<>();
        for (FaultCase faultCase : cases) {
            open.add(start(faultCase));
        }
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(4), Duration.ofSeconds(1));
        while (!open.isEmpty() && deadline.pause()) {
            for (RunningCase running : List.copyOf(open)) {
                if (running.poll()) {
                    open.remove(running);
                    kill(running);
                }
            }
        }
        assertThat(open).as("not diagnosed as expected").isEmpty();
    }

    void kill(RunningCase running) throws ClusterException {
        System.out.println(running);
        cluster.kill(running.topology, Duration.ZERO);
    }

    @Override
    public void close() {
        workflows.close();
    }

    /** One case, as it runs. */
    final class RunningCase {
        final TopologySummary topology;
        private final FaultCase faultCase;
        private final TopologyWatch watch;
        private final DrawingFacts facts;
        private Observation observation;
        private int stablePolls;

        private RunningCase(FaultCase faultCase, TopologySummary topology) throws ClusterException {
            this.faultCase = faultCase;
            this.topology = topology;
            watch = new TopologyWatch(cluster, topology.id());
            observation = Observation.of(watch.refresh());
            facts = DoctorDrawings.of(observation.latest().reading().config());
        }

        Diagnosis diagnosis() {
            return Doctor.examine(observation, facts, OptionalDouble.empty());
        }

        /** Polls once, and returns whether the expected diagnosis has held long enough. */
        boolean poll() throws ClusterException {
            observation = observation.and(watch.refresh());
            Diagnosis now = diagnosis();
            assertThat(observation.latest().reading().config().hasProbe())
                    .as("the probe in " + faultCase.name())
                    .isEqualTo(faultCase.probed());
            if (now.verdict().state().isTrouble()) {
                assertThat(now.findings())
                        .as("%s: %s", faultCase.name(), now.verdict())
                        .isNotEmpty();
            }
            if (faultCase.expected().isEmpty()) {
                assertThat(now.findings()).as(faultCase.name()).isEmpty();
                stablePolls = now.performance().isPresent() ? stablePolls + 1 : 0;
                return stablePolls >= STABLE_POLLS_IF_HEALTHY;
            }
            boolean right = now.findings().stream()
                    .findFirst()
                    .map(first -> (first.kind() + " " + first.component().orElse("")).strip())
                    .equals(Optional.of(faultCase.expected()));
            String evidence = now.findings().stream().map(Finding::evidence).collect(Collectors.joining(" "));
            stablePolls = right
                            && Pattern.compile(faultCase.evidence())
                                    .matcher(evidence)
                                    .find()
                    ? stablePolls + 1
                    : 0;
            return stablePolls >= STABLE_POLLS;
        }

        @Override
        public String toString() {
            Diagnosis now = diagnosis();
            return "%s after %d s, %s the probe: %s %s"
                    .formatted(
                            faultCase.name(),
                            observation.latest().reading().summary().uptime().toSeconds(),
                            observation.latest().vitals().isPresent() ? "with" : "without",
                            now.findings().stream()
                                    .map(one -> one.evidence() + " " + one.advice())
                                    .toList(),
                            now.performance().map(Performance::toString).orElse(now.unjudged()));
        }
    }
}
