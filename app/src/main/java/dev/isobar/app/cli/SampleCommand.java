package dev.isobar.app.cli;

import dev.isobar.workflows.home.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "sample", description = "Lists the samples, or copies one into a new folder.")
final class SampleCommand extends Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "The sample to copy.")
    @Nullable
    String name;

    @Parameters(index = "1", arity = "0..1", paramLabel = "DIR", description = "The new folder. By default, NAME.")
    @Nullable
    Path folder;

    @Override
    public Integer call() throws IOException, UsageException {
        Samples samples = Samples.ofLauncher(environment().home())
                .orElseThrow(() -> new IOException("No samples are installed."));
        List<String> names = samples.names();
        if (name == null) {
            names.forEach(console::print);
        } else if (names.contains(name)) {
            Path target = Objects.requireNonNullElse(folder, Path.of(name));
            samples.copy(name, target);
            console.note("Wrote " + target + ".");
        } else {
            throw new UsageException("There is no sample " + name + ". There are " + String.join(", ", names) + ".");
        }
        return ExitCode.OK;
    }
}
