package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.engine.redrive.ListedLetter;
import dev.isobar.model.group.Uses;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.letters.CauseGroup;
import dev.isobar.workflows.letters.LetterListing;
import dev.isobar.workflows.letters.LetterQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "dead-letters",
        description = "Lists a topology's rejected records by cause, or sends them through again, exactly once.")
final class DeadLettersCommand extends Subcommand {
    private static final int MAX_LIMIT = 100_000;

    @ArgGroup(multiplicity = "1")
    ClusterOptions options = new ClusterOptions();

    @Parameters(index = "0", paramLabel = "TOPOLOGY", description = "A topology's name or id, also after it has ended.")
    String nameOrId = "";

    @Option(
            names = "--card",
            paramLabel = "NAME",
            description = "Only what this card, or this use of a saved group, rejected. It can be repeated.")
    List<String> cards = new ArrayList<>();

    @Option(
            names = "--cause",
            paramLabel = "TEXT",
            description = "Only letters whose cause has this text, in any case.")
    String cause = "";

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "Only letters whose record has this text, in any case.")
    String text = "";

    @Option(names = "--id", paramLabel = "ID", description = "Only the letter with this id. It can be repeated.")
    List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "Also lists the letters that are done or superseded.")
    boolean all;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many letters at most, from the newest back. By default ${DEFAULT-VALUE}.")
    int limit = LetterQuery.USUAL_LIMIT;

    @Option(
            names = "--megabytes",
            paramLabel = "N",
            description = "How much of the files to read at most. By default ${DEFAULT-VALUE}.")
    int megabytes = LetterQuery.USUAL_MEGABYTES;

    @Option(names = "--redrive", description = "Sends the chosen letters back to the cards that rejected them.")
    boolean redrive;

    @Option(
            names = "--overwrite",
            description =
                    "With --redrive, lets a letter that an upsert sink has rejected for its key's row replace that row.")
    boolean overwrite;

    @Option(names = "--json", description = "Prints JSON, with every chosen letter.")
    boolean json;

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Override
    public Integer call() throws Exception {
        if (limit < 1 || limit > MAX_LIMIT || megabytes < 1) {
            throw new UsageException("--limit takes 1 to " + MAX_LIMIT + ", and --megabytes at least 1.");
        }
        if (overwrite && !redrive) {
            throw new UsageException("--overwrite goes with --redrive.");
        }
        TargetCluster target = options.connect(environment());
        return exitStatus(withWorkflows(workflows -> redrive ? redrive(workflows, target) : list(workflows, target)));
    }

    private boolean list(Workflows workflows, TargetCluster target) throws Exception {
        Optional<TopologySummary> running = target.find(nameOrId);
        LetterListing listing = read(
                workflows,
                target,
                running.isPresent()
                        ? running.get().id()
                        : workflows.runLogs().choose(target, nameOrId, false).id());
        print(listing);
        return listing.failures().isEmpty();
    }

    private boolean redrive(Workflows workflows, TargetCluster target) throws Exception {
        target.cluster().checkWritable();
        TopologySummary topology = target.cluster().find(nameOrId);
        LetterListing listing = read(workflows, target, topology.id());
        Optional<List<ListedLetter>> sent = workflows
                .redriving()
                .redrive(target, topology, listing.letters(), overwrite, confirmation.on(console), console.steps());
        if (sent.isEmpty()) {
            return false;
        }
        List<ListedLetter> after = new ArrayList<>(sent.get());
        listing.letters().stream().filter(letter -> !letter.canBeRedriven()).forEach(after::add);
        print(new LetterListing(CauseGroup.of(after), listing.whole(), listing.failures()));
        return listing.failures().isEmpty() && after.stream().allMatch(ListedLetter::isSettled);
    }

    private LetterListing read(Workflows workflows, TargetCluster target, String run) throws Exception {
        LetterListing listing =
                workflows.redriving().list(target, run, new LetterQuery(this::isChosen, limit, (long) megabytes << 20));
        listing.failures().forEach(console::note);
        if (!listing.whole()) {
            console.note("Older letters are left out. To reach them, choose fewer, or raise --limit or --megabytes.");
        }
        List<String> unknown = new ArrayList<>(ids);
        listing.letters().forEach(letter -> unknown.remove(letter.id()));
        if (!unknown.isEmpty()) {
            throw new WorkflowException("No chosen letter has the id " + String.join(", ", unknown) + ".");
        }
        return listing;
    }

    private boolean isChosen(ListedLetter listed) {
        return (ids.isEmpty() ? all || !listed.isSettled() : ids.contains(listed.id()))
                && (cards.isEmpty() || isOfChosenCard(listed.letter().component()))
                && has(listed.cause(), cause)
                && has(listed.letter().record(), text);
    }

    private boolean isOfChosenCard(String card) {
        return cards.stream().anyMatch(name -> card.equals(name) || card.startsWith(Uses.idIn(name, "")));
    }

    private static boolean has(String whole, String part) {
        return part.isEmpty() || whole.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }

    private void print(LetterListing listing) throws Exception {
        if (json) {
            console.json(LetterReport.of(listing));
        } else {
            console.print(LetterReport.text(listing));
        }
    }
}
