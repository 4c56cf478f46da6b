package dev.isobar.app.cli;

import dev.isobar.cluster.drpc.DrpcCaller;
import dev.isobar.sandbox.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "drpc", description = "Calls a DRPC function of a running topology, and prints the answer.")
final class DrpcCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "FUNCTION", description = "The function's name.")
    String function = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "ARGUMENT", description = "The text to send.")
    String argument = "";

    @Option(
            names = "--server",
            paramLabel = "HOST",
            description = "A cluster's DRPC server. Without it, the sandbox of a running Isobar.")
    @Nullable
    String server;

    @Option(names = "--port", paramLabel = "PORT", description = "That server's port, if it is not 3772.")
    int port = DrpcCaller.USUAL_PORT;

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long to wait, if not 30s.")
    Duration timeout = Duration.ofSeconds(30);

    @Override
    public Integer call() throws IOException {
        try (DrpcCaller caller = server == null
                ? Sandbox.drpcIn(environment().home().sandboxes(), timeout)
                : new DrpcCaller(Map.of(), server, port, timeout)) {
            console.print(caller.call(function, argument));
        }
        return ExitCode.OK;
    }
}
