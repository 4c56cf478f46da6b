package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogPage;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.overview.NimbusHost;
import dev.isobar.cluster.overview.Supervisor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "daemon-log", description = "Prints the end of the log of Nimbus or a supervisor.")
final class DaemonLogCommand extends Subcommand {
    private static final int PAGE_BYTES = 256 << 10;
    private static final Duration POLL = Duration.ofSeconds(1);

    @ArgGroup(multiplicity = "1")
    ClusterOptions options = new ClusterOptions();

    @Parameters(index = "0", paramLabel = "DAEMON", description = "nimbus or supervisor.")
    LogFile.Daemon daemon = LogFile.Daemon.NIMBUS;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "HOST",
            description = "By default the leading Nimbus, or the only supervisor.")
    Optional<String> host = Optional.empty();

    @Option(
            names = {"-f", "--follow"},
            description = "Goes on printing new lines until Ctrl+C.")
    boolean follow;

    @Override
    public Integer call() throws Exception {
        Cluster cluster = options.connect(environment()).cluster();
        // A named host is not looked up: a supervisor that has died is no longer listed, and its log is wanted most.
        LogFile file = LogFile.of(daemon, host.isPresent() ? host.get() : onlyHost(cluster.overview()));
        LogPage page = cluster.logs().tail(file, PAGE_BYTES);
        console.print(page.text());
        while (follow && !environment().out().checkError()) {
            Thread.sleep(POLL.toMillis());
            long end = page.end();
            page = cluster.logs().read(file, end, PAGE_BYTES);
            if (page.size() < end) {
                page = cluster.logs().read(file, 0, PAGE_BYTES);
            }
            console.print(page.text());
        }
        return ExitCode.OK;
    }

    private String onlyHost(ClusterOverview cluster) throws UsageException {
        List<String> hosts = (daemon == LogFile.Daemon.NIMBUS
                        ? cluster.nimbuses().stream().filter(NimbusHost::leader).map(NimbusHost::host)
                        : cluster.supervisors().stream().map(Supervisor::host))
                .distinct()
                .toList();
        if (hosts.size() != 1) {
            throw new UsageException(
                    hosts.isEmpty()
                            ? "The cluster lists none. Name a host."
                            : "Name one of the hosts: " + String.join(", ", hosts) + ".");
        }
        return hosts.get(0);
    }
}
