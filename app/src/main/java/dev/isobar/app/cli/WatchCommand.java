package dev.isobar.app.cli;

import dev.isobar.cluster.alert.Desktop;
import dev.isobar.cluster.alert.Notice;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.http.Http;
import dev.isobar.workflows.watch.Watcher;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "watch",
        description =
                "Watches every topology of some clusters until it is stopped: records their history, fires alerts and serves Prometheus metrics.")
final class WatchCommand extends Subcommand {
    /** Within the 90 s that systemd allows, and enough for the last notices and moments. */
    private static final Duration GRACE = Duration.ofSeconds(25);

    private static final Pattern HOST_AND_PORT = Pattern.compile("(?:(.+):)?(\\d{1,5})");

    @Option(
            names = "--cluster",
            arity = "1..*",
            paramLabel = "NAME",
            description = "Clusters' profiles; see isobar cluster.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--ui",
            arity = "1..*",
            paramLabel = "URL",
            description = "Addresses of Storm UIs that need no sign-in.")
    List<String> addresses = new ArrayList<>();

    @Option(
            names = "--metrics",
            paramLabel = "[HOST:]PORT",
            description = "Serves /metrics on this port, on loopback unless a host such as 0.0.0.0 is given.")
    @Nullable
    String metrics;

    @Override
    public Integer call() throws Exception {
        Optional<InetSocketAddress> listen = metrics == null ? Optional.empty() : Optional.of(socket(metrics));
        Set<String> clusters = clusters();
        Interruption stop = Interruption.ofThisThread(GRACE);
        try (stop) {
            withWorkflows(workflows -> {
                Watcher watcher = new Watcher(
                        workflows.alertRules(Desktop.system()), clusters, listen, this::print, console::note);
                try (watcher) {
                    awaitInterrupt();
                }
                return clusters;
            });
            console.note("Stopped.");
        }
        return ExitCode.OK;
    }

    /** A profile that lacks a password is refused now. A cluster that is down is waited for. */
    private Set<String> clusters() throws UsageException, ClusterException {
        Set<String> clusters = new LinkedHashSet<>();
        for (String name : names) {
            ClusterOptions.connect(environment(), name);
            clusters.add(name);
        }
        for (String address : addresses) {
            clusters.add(UsageException.ifRefused(() -> Http.address(address)).toString());
        }
        if (clusters.isEmpty()) {
            throw new UsageException("Say what to watch: --cluster NAME or --ui URL.");
        }
        return clusters;
    }

    private static void awaitInterrupt() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException stopped) {
            // It is not passed on, since closing must still be able to wait for the last notices.
        }
    }

    private void print(Notice notice) {
        console.print(notice.at().truncatedTo(ChronoUnit.SECONDS) + " " + notice.text());
    }

    private static InetSocketAddress socket(String text) throws UsageException {
        Matcher parts = HOST_AND_PORT.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xFFFF) {
            throw new UsageException(
                    "--metrics: \"%s\" is not a port such as 9747, or a host and a port such as 0.0.0.0:9747."
                            .formatted(text));
        }
        int port = Integer.parseInt(parts.group(2));
        return parts.group(1) == null
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
                : new InetSocketAddress(parts.group(1), port);
    }
}
