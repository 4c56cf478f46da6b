package dev.isobar.app.operate.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Doctor;
import dev.isobar.cluster.doctor.DrawingFacts;
import dev.isobar.cluster.doctor.Observation;
import dev.isobar.cluster.doctor.Performance;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.jar.ProbeJar;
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
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TSerializer;

/** A sandbox in which several topologies are examined side by side. */
final class Ward implements AutoCloseable {
    /** Polls for which a diagnosis must stand. */
    private static final int STANDS = 4;

    private static final int STANDS_HEALTHY = 10;

    private final Path folder;
    private final Workflows workflows;
    private final Cluster cluster;
    private final Path plainJar;
    private final Path probedJar;

    Ward(Path folder) throws Exception {
        this.folder = folder;
        workflows = new Workflows(
                new Home(folder.resolve("home")), new ProjectSecrets(new MemoryKeychain(), name -> null), Map.of());
        cluster = workflows.sandbox().get().cluster();
        plainJar = TopologyJar.pack(folder, Parts.class);
        probedJar = folder.resolve("probed.jar");
        ProbeJar.copyWithProbe(plainJar, probedJar);
    }

    Cluster cluster() {
        return cluster;
    }

    TopologySummary submit(Case it, StormTopology topology, String config) throws Exception {
        return cluster.submit(
                new Submission(
                        it.name(),
                        it.probed() ? probedJar : plainJar,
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

    Patient admit(Case it) throws Exception {
        return new Patient(it, it.start().on(this, it));
    }

    /** Runs them together, and kills each once its diagnosis has stood. A healthy one must never have a finding. */
    void examine(Case... cases) throws Exception {
        List<Patient> open = new ArrayList<>();
        for (Case it : cases) {
            open.add(admit(it));
        }
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(4), Duration.ofSeconds(1));
        while (!open.isEmpty() && deadline.pause()) {
            for (Patient patient : List.copyOf(open)) {
                if (patient.look()) {
                    open.remove(patient);
                    discharge(patient);
                }
            }
        }
        assertThat(open).as("not diagnosed as expected").isEmpty();
    }

    void discharge(Patient patient) throws ClusterException {
        System.out.println(patient);
        cluster.kill(patient.topology, Duration.ZERO);
    }

    @Override
    public void close() {
        workflows.close();
    }

    /** One case, as it runs. */
    final class Patient {
        final TopologySummary topology;
        private final Case it;
        private final TopologyWatch watch;
        private final DrawingFacts facts;
        private Observation seen;
        private int stood;

        private Patient(Case it, TopologySummary topology) throws ClusterException {
            this.it = it;
            this.topology = topology;
            watch = new TopologyWatch(cluster, topology.id());
            seen = Observation.of(watch.refresh());
            facts = DoctorDrawings.of(seen.latest().reading().config());
        }

        Diagnosis diagnosis() {
            return Doctor.examine(seen, facts, OptionalDouble.empty());
        }

        /** Looks once more, and says whether the expected diagnosis has stood long enough. */
        boolean look() throws ClusterException {
            seen = seen.and(watch.refresh());
            Diagnosis now = diagnosis();
            assertThat(seen.latest().reading().config().hasProbe())
                    .as("the probe in " + it.name())
                    .isEqualTo(it.probed());
            if (it.expected().isEmpty()) {
                assertThat(now.findings()).as(it.name()).isEmpty();
                stood = now.performance().isPresent() ? stood + 1 : 0;
                return stood >= STANDS_HEALTHY;
            }
            boolean right = now.findings().stream()
                    .findFirst()
                    .map(first -> (first.kind() + " " + first.component().orElse("")).strip())
                    .equals(Optional.of(it.expected()));
            stood = right ? stood + 1 : 0;
            return stood >= STANDS;
        }

        @Override
        public String toString() {
            Diagnosis now = diagnosis();
            return "%s after %d s, %s the probe: %s %s"
                    .formatted(
                            it.name(),
                            seen.latest().reading().summary().uptime().toSeconds(),
                            seen.latest().vitals().isPresent() ? "with" : "without",
                            now.findings().stream()
                                    .map(one -> one.evidence() + " " + one.advice())
                                    .toList(),
                            now.performance().map(Performance::toString).orElse(now.unjudged()));
        }
    }
}
