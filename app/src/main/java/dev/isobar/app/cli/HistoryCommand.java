package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.StoredHistory;
import dev.isobar.cluster.http.Http;
import dev.isobar.workflows.watch.HistoryCsv;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description =
                "Lists the topologies that have a history, or what happened to one, or exports its numbers. It asks no cluster.")
final class HistoryCommand extends Subcommand {
    private static final int MOST_EVENTS = 10_000;

    record Listing(List<Line> topologies) {}

    record Line(String name, String cluster, String first, String last) {}

    record Events(List<Event> marks) {}

    record Event(String at, String kind, String run, String detail, boolean own) {}

    @ArgGroup
    @Nullable
    ClusterOptions options;

    @Parameters(
            paramLabel = "TOPOLOGY",
            arity = "0..1",
            description = "A topology's name. Give its cluster, which may be sandbox, if several have had that name.")
    @Nullable
    String topology;

    @Option(names = "--since", paramLabel = "TIME", description = "Only this far back, such as 30m or 48h.")
    @Nullable
    Duration since;

    @Option(names = "--csv", paramLabel = "FILE", description = "Writes a row for each component at each moment.")
    @Nullable
    Path csv;

    @Option(names = "--forget", description = "Deletes the topology's history.")
    boolean forget;

    @Option(names = "--json", description = "Prints the list as one JSON document.")
    boolean json;

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Override
    public Integer call() throws Exception {
        if (topology == null && (csv != null || forget)) {
            throw new UsageException("--csv and --forget need a topology. With none, isobar history lists them.");
        }
        if ((csv != null && (json || forget)) || (forget && (json || since != null))) {
            throw new UsageException(
                    "Give only one of --csv, --json and --forget. --forget deletes all, so it takes no --since.");
        }
        Instant from = since == null ? Instant.EPOCH : Instant.now().minus(since);
        try (History history = new History(environment().home().history())) {
            Optional<String> cluster = cluster();
            List<StoredHistory> stored = history.subjects().stream()
                    .filter(entry ->
                            cluster.map(entry.historyKey().cluster()::equals).orElse(true))
                    .toList();
            if (topology == null) {
                list(stored.stream()
                        .filter(entry -> !entry.last().isBefore(from))
                        .toList());
                return ExitCode.OK;
            }
            HistoryKey historyKey = find(history.keys(), cluster, topology);
            if (forget) {
                return forget(history, historyKey);
            } else if (csv != null) {
                console.print("Wrote %d moments of %s to %s."
                        .formatted(HistoryCsv.write(history, historyKey, from, csv), historyKey.title(), csv));
            } else {
                print(history.events(historyKey, from, MOST_EVENTS));
            }
            return ExitCode.OK;
        }
    }

    private Optional<String> cluster() throws UsageException {
        ClusterOptions given = options;
        if (given == null) {
            return Optional.empty();
        }
        return Optional.of(
                given.name == null
                        ? UsageException.ifRefused(() -> Http.address(given.ui)).toString()
                        : given.name.equalsIgnoreCase(HistoryKey.SANDBOX) ? HistoryKey.SANDBOX : given.name);
    }

    private static HistoryKey find(List<HistoryKey> stored, Optional<String> cluster, String name)
            throws ClusterException, UsageException {
        List<HistoryKey> named = stored.stream()
                .filter(historyKey -> cluster.map(historyKey.cluster()::equals).orElse(true))
                .filter(historyKey -> historyKey.topology().equals(name))
                .toList();
        if (named.isEmpty()) {
            throw new ClusterException(
                    "There is no history of \"%s\". isobar history lists those that have one.".formatted(name));
        }
        if (named.size() > 1) {
            String choices = named.stream()
                    .map(key -> (key.isAtAddress() ? "--ui " : "--cluster ") + key.cluster())
                    .collect(joining(", "));
            throw new UsageException(
                    "\"%s\" has a history on several clusters. Give one of: %s".formatted(name, choices));
        }
        return named.get(0);
    }

    private int forget(History history, HistoryKey historyKey) throws IOException, ClusterException {
        if (!confirmation.confirm("Delete the history of " + historyKey.title() + "?", console)) {
            return ExitCode.SOFTWARE;
        }
        history.forget(historyKey);
        console.print("Forgot " + historyKey.title() + ".");
        return ExitCode.OK;
    }

    private void list(List<StoredHistory> stored) throws IOException {
        List<Line> lines = stored.stream()
                .map(entry -> new Line(
                        entry.historyKey().topology(),
                        entry.historyKey().cluster(),
                        spell(entry.first()),
                        spell(entry.last())))
                .toList();
        ConsoleTable table = new ConsoleTable(4, "TOPOLOGY", "CLUSTER", "FIRST", "LAST");
        lines.forEach(line -> table.add(line.name(), line.cluster(), line.first(), line.last()));
        if (json) {
            console.json(new Listing(lines));
        } else {
            console.print(
                    lines.isEmpty()
                            ? "There is no history. The window and isobar run record what they watch."
                            : table.toString());
        }
    }

    private void print(List<HistoryEvent> events) throws IOException {
        if (events.size() == MOST_EVENTS) {
            console.note("These are the latest " + MOST_EVENTS + ".");
        }
        if (json) {
            console.json(new Events(events.stream().map(HistoryCommand::event).toList()));
        } else {
            ConsoleTable table = new ConsoleTable(3, "TIME", "RUN", "WHAT");
            events.forEach(event -> table.add(spell(event.at()), event.run(), event.sentence()));
            console.print(events.isEmpty() ? "Nothing is marked in that time." : table.toString());
        }
    }

    private static Event event(HistoryEvent event) {
        String kind = event.kind().name().toLowerCase(Locale.ROOT);
        return new Event(spell(event.at()), kind, event.run(), event.detail(), event.own());
    }

    private static String spell(Instant at) {
        return at.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
