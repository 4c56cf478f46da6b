package dev.isobar.workflows.interaction;

import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.UploadProgress;
import dev.isobar.compiler.TopologyCompiler;
import java.util.function.Consumer;

/**
 * A step of starting a run.
 *
 * @param fraction roughly how much of the whole is done, from 0 to 1
 */
public record Progress(String step, double fraction) {
    public static final Progress CHECKING = new Progress("Checking", 0);

    public static Consumer<TopologyCompiler.Stage> stages(Consumer<Progress> progress) {
        return stage -> progress.accept(of(stage));
    }

    public static Progress of(TopologyCompiler.Stage stage) {
        return switch (stage) {
            case GENERATING -> new Progress("Generating Java", 0.1);
            case COMPILING -> new Progress("Compiling", 0.2);
            case PACKING -> new Progress("Packing the jar", 0.35);
            case LOADING -> new Progress("Validating the topology", 0.45);
        };
    }

    public static Progress of(Redeploy.Step step) {
        return switch (step) {
            case DRAINING -> new Progress("Draining the running topology", 0.7);
            case SUBMITTING -> uploading(0, 1);
            case STARTING -> new Progress("Waiting for the workers to start", 0.95);
            case PROVING -> new Progress("Proving the build on its records", 0.97);
            case ROLLING_BACK -> new Progress("Putting the previous version back", 0.7);
        };
    }

    public static UploadProgress uploads(Consumer<Progress> progress) {
        return (bytes, total) -> progress.accept(uploading(bytes, total));
    }

    private static Progress uploading(long bytes, long total) {
        return new Progress("Submitting", 0.75 + 0.2 * (double) bytes / (double) Math.max(1, total));
    }
}
