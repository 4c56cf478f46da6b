package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.counting.Seconds;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.failure.UnconfirmedSubmitException;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Compatibility;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.cluster.submit.StormVersion;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.UploadProgress;
import dev.isobar.cluster.submit.WorkerPlatform;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.Credentials;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.thrift.transport.TTransportException;

/** Submits, rebalances and retrieves over Thrift. */
record NimbusDeployer(NimbusCluster cluster, LeaderClient leader, int workerJava) implements Deployer {
    /** Well under Nimbus's stock limit of 1 MB for a request. */
    private static final int CHUNK_BYTES = 300 << 10;

    /** Beyond its wait for replicas. Nimbus takes one submit at a time, so another's wait can come first. */
    private static final Duration TIME_TO_BE_LISTED = Duration.ofMinutes(3);

    private static final String RESOURCE_AWARE_SCHEDULER = "org.apache.storm.scheduler.resource.ResourceAwareScheduler";

    private static final Duration LONGEST_REPLICATION_WAIT = Duration.ofMinutes(30);
    private static final Duration TIME_TO_REBALANCE = Duration.ofSeconds(90);

    /** Nimbus schedules every 10 s on stock settings, so by then it has assigned all that it can. */
    private static final Duration TIME_TO_ASSIGN = Duration.ofSeconds(15);

    @Override
    public WorkerPlatform workers() throws ClusterException {
        String version = cluster.stormVersion();
        Compatibility.checkStorm(leader.address(), version);
        Optional<StormVersion> storm = StormVersion.parse(version);
        WorkerPlatform unseen = WorkerPlatform.of(storm, workerJava, OptionalInt.empty());
        return unseen.mayLackLeastJava() ? WorkerPlatform.of(storm, workerJava, cluster.loggedJava()) : unseen;
    }

    @Override
    public boolean choosesWorkerCount() throws ClusterException {
        return RESOURCE_AWARE_SCHEDULER.equals(
                ThriftStructure.config(leader.call(Nimbus.Iface::getNimbusConf)).get("storm.scheduler"));
    }

    @Override
    public void check(Submission submission) throws ClusterException {
        if (ThriftStructure.topologyOf(submission).get_dependency_jars_size() > 0) {
            throw new ClusterException(
                    "\"%s\" was submitted with --jars, and Storm deletes those jars when it is killed. Only storm jar can submit that build again."
                            .formatted(submission.name()));
        }
        Map<?, ?> config = SubmittedConfig.given(submission);
        WorkerPlatform workers = workers();
        Compatibility.check(submission.jar(), leader.address(), workers);
        // An older Storm masks nothing, so there the same text is the user's own.
        if (workers.storm().map(storm -> storm.isAtLeast(3, 0)).orElse(true)) {
            MaskedConfig.refuseIn(submission.name(), config);
        }
    }

    @Override
    public TopologySummary submit(Submission submission, UploadProgress progress)
            throws ClusterException, InterruptedException {
        check(submission);
        String name = submission.name();
        StormTopology topology = ThriftStructure.topologyOf(submission);
        String clusterConfig = leader.call(Nimbus.Iface::getNimbusConf);
        VersionLabel.adapt(topology, cluster.stormVersion(), SubmittedConfig.parse(clusterConfig));
        String config = SubmittedConfig.toSend(submission, clusterConfig);
        SubmitOptions options = new SubmitOptions(TopologyInitialStatus.ACTIVE);
        if (!submission.credentials().isEmpty()) {
            options.set_creds(new Credentials(new HashMap<>(submission.credentials())));
        }
        boolean accepted = leader.callAbout(name, nimbus -> {
            if (listed(nimbus, name).isPresent()) {
                throw new AlreadyAliveException(name);
            }
            String location = upload(nimbus, submission.jar(), progress);
            try {
                nimbus.submitTopologyWithOpts(name, location, config, topology, options);
                return true;
            } catch (TTransportException unanswered) {
                // Nimbus answers only after its wait for replicas, and goes on with the submit if the client has left.
                return false;
            }
        });
        return awaitListed(name, accepted, replicationWait(config, clusterConfig));
    }

    /** How long Nimbus may wait for other Nimbus hosts to copy the jar. To Storm, 0 or less means for ever. */
    private static Duration replicationWait(String config, String clusterConfig) {
        Map<String, String> merged = new HashMap<>(ThriftStructure.config(clusterConfig));
        merged.putAll(ThriftStructure.config(config));
        String seconds = merged.getOrDefault(Config.TOPOLOGY_MAX_REPLICATION_WAIT_TIME_SEC, "");
        return seconds.matches("[1-9]\\d{0,8}")
                ? Duration.ofSeconds(Long.parseLong(seconds))
                : LONGEST_REPLICATION_WAIT;
    }

    @Override
    public Rebalance.Result rebalance(TopologySummary topology, Rebalance wanted)
            throws ClusterException, InterruptedException {
        TopologyReading before = cluster.read(topology.id());
        Rebalance request = wanted.workers().isPresent() && choosesWorkerCount()
                ? wanted.leavingWorkersToScheduler(before)
                : wanted;
        request.check(before);
        RebalanceOptions options = new RebalanceOptions();
        options.set_wait_secs(Seconds.of(request.drain()));
        request.workers().ifPresent(options::set_num_workers);
        options.set_num_executors(request.byHost(Chains.of(before.config())));
        cluster.act(topology, (nimbus, name) -> nimbus.rebalance(name, options));

        PollingDeadline rebalancing = new PollingDeadline(request.drain().plus(TIME_TO_REBALANCE));
        while (cluster.find(topology.id()).status() == TopologyStatus.REBALANCING) {
            if (!rebalancing.pause()) {
                throw new ClusterException(
                        "\"%s\" is still rebalancing on %s.".formatted(topology.name(), leader.address()));
            }
        }
        PollingDeadline assigning = new PollingDeadline(TIME_TO_ASSIGN);
        Rebalance.Result result;
        do {
            result = request.resultIn(cluster.read(topology.id()));
        } while (!result.asRequested() && assigning.pause());
        return result;
    }

    @Override
    public Submission retrieve(TopologySummary topology, Path jar) throws ClusterException, InterruptedException {
        return leader.callAbout(topology.id(), nimbus -> {
            byte[] serialized = new TSerializer().serialize(nimbus.getUserTopology(topology.id()));
            TopologyBlobs blobs = new TopologyBlobs(nimbus, topology.id());
            Map<Object, Object> config =
                    SubmittedConfig.ownPart(nimbus.getTopologyConf(topology.id()), nimbus.getNimbusConf());
            List<String> masked = MaskedConfig.keysIn(config).toList();
            Map<?, ?> real = masked.isEmpty() ? Map.of() : blobs.config();
            Set<String> unmasked = masked.stream().filter(real::containsKey).collect(Collectors.toSet());
            unmasked.forEach(key -> config.put(key, real.get(key)));
            // They are about this run, and would make the next run of its build look like a rollback too.
            config.remove(ConfigKeys.FAILED_BUILD_CAUSE);
            config.remove(ConfigKeys.FAILED_BUILD_COMPONENT);
            blobs.saveJar(jar);
            return new Submission(topology.name(), jar, serialized, JSONValue.toJSONString(config), Map.of(), unmasked);
        });
    }

    @Override
    public void uploadCredentials(TopologySummary topology, Map<String, String> credentials) throws ClusterException {
        cluster.act(topology, (nimbus, name) -> nimbus.uploadNewCredentials(name, new Credentials(credentials)));
    }

    private static String upload(Nimbus.Iface nimbus, Path jar, UploadProgress progress)
            throws TException, ClusterException, InterruptedException {
        try (InputStream in = Files.newInputStream(jar)) {
            long total = Files.size(jar);
            long sent = 0;
            String location = nimbus.beginFileUpload();
            progress.sent(sent, total);
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                checkNotCancelled();
                nimbus.uploadChunk(location, ByteBuffer.wrap(chunk));
                sent += chunk.length;
                progress.sent(sent, total);
            }
            nimbus.finishFileUpload(location);
            checkNotCancelled();
            return location;
        } catch (IOException e) {
            checkNotCancelled();
            throw ClusterException.cannot("read the jar " + jar, e);
        }
    }

    /**
     * Defers an interruption until it returns: the topology may have started, and the caller needs its id to stop it.
     *
     * @param accepted whether Nimbus has answered the submit
     */
    private TopologySummary awaitListed(String name, boolean accepted, Duration replicationWait)
            throws ClusterException {
        Duration limit = accepted ? TIME_TO_BE_LISTED : TIME_TO_BE_LISTED.plus(replicationWait);
        PollingDeadline deadline = new PollingDeadline(limit, Duration.ofMillis(500));
        boolean interrupted = false;
        try {
            while (true) {
                ClusterException failure;
                try {
                    Optional<TopologySummary> listed = leader.call(nimbus -> listed(nimbus, name));
                    if (listed.isPresent()) {
                        return listed.get();
                    }
                    failure = new ClusterException("Nimbus at %s %s \"%s\", and does not list it after %d s."
                            .formatted(
                                    leader.address(),
                                    accepted ? "accepted" : "did not answer the submit of",
                                    name,
                                    limit.toSeconds()));
                } catch (ClusterException unreadable) {
                    failure = new UnconfirmedSubmitException(name, unreadable);
                }
                try {
                    if (!deadline.pause()) {
                        throw failure;
                    }
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static Optional<TopologySummary> listed(Nimbus.Iface nimbus, String name) throws TException {
        return nimbus.getTopologySummaries().stream()
                .filter(topology -> topology.get_name().equals(name))
                .findFirst()
                .map(NimbusCluster::summary);
    }

    private static void checkNotCancelled() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
