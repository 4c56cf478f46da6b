package dev.isobar.workflows;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.UploadProgress;
import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A topology that is built for a cluster and not yet on it. Closing it removes the build.
 *
 * @param workerPaths the files that the workers must find or make on their own disks
 * @param replacing present where a topology of this name is running, which the user must agree to stop
 */
public record Shipment(
        Cluster cluster,
        List<Problem> warnings,
        Submission submission,
        List<Path> workerPaths,
        Optional<Redeploy> replacing,
        Builder.Built built)
        implements AutoCloseable {

    /** For a name that is free. */
    public TopologySummary submit(Consumer<Progress> progress) throws ClusterException, InterruptedException {
        return cluster.submit(submission, uploads(progress));
    }

    /** Stops the running topology and starts this one in its place. */
    public Redeploy.Outcome replace(Redeploy.Options options, Consumer<Progress> progress)
            throws ClusterException, InterruptedException {
        return replacing.orElseThrow().run(options, step -> progress.accept(Progress.of(step)), uploads(progress));
    }

    private static UploadProgress uploads(Consumer<Progress> progress) {
        return (bytes, total) -> progress.accept(Progress.uploading(bytes, total));
    }

    @Override
    public void close() throws IOException {
        built.close();
    }
}
