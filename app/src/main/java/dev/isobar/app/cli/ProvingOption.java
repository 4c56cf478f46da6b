package dev.isobar.app.cli;

import dev.isobar.cluster.redeploy.Proof;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long a new build must process records before its deploy succeeds. */
final class ProvingOption {
    @Option(
            names = "--prove",
            paramLabel = "TIME",
            description =
                    "How long the build must process records without failing them or crashing. By default 1m, and nothing for a first submit. With 0s, it need only start.")
    @Nullable
    Duration time;

    Duration orUsual() {
        return time != null ? time : Proof.USUAL_TIME;
    }
}
