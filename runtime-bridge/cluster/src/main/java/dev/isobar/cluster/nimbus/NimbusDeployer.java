package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.counting.Seconds;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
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
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.Credentials;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.apache.storm.utils.ConfigUtils;

/** Submits, rebalances and retrieves over Thrift. */
record NimbusDeployer(NimbusCluster cluster, LeaderClient leader, int workerJava) implements Deployer {
    /** Well under Nimbus's stock limit of 1 MB for a request. */
    private static final int CHUNK_BYTES = 300 << 10;

    private static final Duration TIME_TO_BE_LISTED = Duration.ofSeconds(30);
    private static final Duration TIME_TO_REBALANCE = Duration.ofSeconds(90);

    /** Nimbus schedules every 10 s on stock settings, so by then it has assigned all that it can. */
    private static final Duration TIME_TO_ASSIGN = Duration.ofSeconds(15);

    @Override
    public WorkerPlatform workers() throws ClusterException {
        return WorkerPlatform.of(StormVersion.parse(cluster.stormVersion()), workerJava, OptionalInt.empty());
    }

    @Override
    public void check(Submission submission) throws ClusterException {
        ThriftStructure.topologyOf(submission);
        SubmittedConfig.given(submission);
        Compatibility.check(submission.jar(), leader.address(), workers());
    }

    @Override
    public TopologySummary submit(Submission submission, UploadProgress progress)
            throws ClusterException, InterruptedException {
        check(submission);
        String name = submission.name();
        StormTopology topology = ThriftStructure.topologyOf(submission);
        String config = SubmittedConfig.toSend(submission, leader.call(Nimbus.Iface::getNimbusConf));
        SubmitOptions options = new SubmitOptions(TopologyInitialStatus.ACTIVE);
        if (!submission.credentials().isEmpty()) {
            options.set_creds(new Credentials(new HashMap<>(submission.credentials())));
        }
        leader.callAbout(name, nimbus -> {
            if (listed(nimbus, name).isPresent()) {
                throw new AlreadyAliveException(name);
            }
            nimbus.submitTopologyWithOpts(name, upload(nimbus, submission.jar(), progress), config, topology, options);
            return name;
        });
        return awaitListed(name);
    }

    @Override
    public Rebalance.Result rebalance(TopologySummary topology, Rebalance request)
            throws ClusterException, InterruptedException {
        TopologyReading before = cluster.read(topology.id());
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
            String config = SubmittedConfig.ownPart(nimbus.getTopologyConf(topology.id()), nimbus.getNimbusConf());
            String session = nimbus.beginBlobDownload(ConfigUtils.masterStormJarKey(topology.id()))
                    .get_session();
            try (OutputStream out = Files.newOutputStream(jar)) {
                for (ByteBuffer chunk = nimbus.downloadBlobChunk(session);
                        chunk.hasRemaining();
                        chunk = nimbus.downloadBlobChunk(session)) {
                    checkNotCancelled();
                    out.write(chunk.array(), chunk.arrayOffset() + chunk.position(), chunk.remaining());
                }
            } catch (IOException e) {
                throw ClusterException.cannot("save the jar as " + jar, e);
            }
            return new Submission(topology.name(), jar, serialized, config, Map.of());
        });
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

    /** Defers an interruption until it returns: the topology has started, and the caller needs its id to stop it. */
    private TopologySummary awaitListed(String name) throws ClusterException {
        PollingDeadline deadline = new PollingDeadline(TIME_TO_BE_LISTED);
        boolean interrupted = false;
        try {
            while (true) {
                Optional<TopologySummary> listed = leader.call(nimbus -> listed(nimbus, name));
                if (listed.isPresent()) {
                    return listed.get();
                }
                try {
                    if (!deadline.pause()) {
                        throw new ClusterException(
                                "Nimbus at %s accepted \"%s\" but does not list it.".formatted(leader.address(), name));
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
