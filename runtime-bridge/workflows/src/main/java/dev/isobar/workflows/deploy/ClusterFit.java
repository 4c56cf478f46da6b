package dev.isobar.workflows.deploy;

import dev.isobar.api.process.NewestClass;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.submit.Compatibility;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.WorkerPlatform;
import dev.isobar.compiler.verify.EmbeddedDatabases;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a cluster's scheduler and its workers' Java mean for a build. */
record ClusterFit(Deployer deployer) {

    /** Refuses a drawing that is right only on one worker, where the cluster may give it more. */
    void check(CheckedTopology drawing) throws WorkflowException, ClusterException {
        List<Problem> shared = EmbeddedDatabases.shared(
                drawing,
                "This cluster's resource-aware scheduler chooses the number of workers. Use a database server");
        if (!shared.isEmpty() && deployer.choosesWorkerCount()) {
            throw new WorkflowException.HasProblems(shared);
        }
    }

    /** False where the probe could keep a jar from starting on workers that the jar itself runs on. */
    boolean takesProbe(Path jar) throws ClusterException, IOException {
        return !deployer.workers().mayLackLeastJava() || needsLeastJava(jar);
    }

    /** What the user should know of the workers' Java, once this jar is submitted. Empty if it is beyond doubt. */
    String note(Path jar) throws ClusterException, IOException {
        WorkerPlatform workers = deployer.workers();
        if (!workers.mayLackLeastJava()) {
            return "";
        }
        return needsLeastJava(jar)
                ? workers.describeJava()
                : "It runs without the probe, which needs Java %d. The workers are not known to have that."
                        .formatted(Compatibility.LEAST_JAVA);
    }

    private static boolean needsLeastJava(Path jar) throws IOException {
        return NewestClass.in(jar).map(NewestClass::java).orElse(0) >= Compatibility.LEAST_JAVA;
    }
}
