package dev.isobar.workflows.results;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.compiler.connection.ResultsJob;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Addresses;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.compiled.TopologyOpener;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Reads back what sinks have written. It changes nothing, and runs none of the project's code. */
public record SinkResults(DrawingBuilder builder, Clusters clusters, ProjectSecrets secrets) {
    public static final int USUAL_ROWS = 1_000;
    public static final int MAX_ROWS = 100_000;

    /** Whether a running topology's plan has a built-in sink of this name. It asks no one. */
    public static boolean isSink(TopologyReading reading, String id) {
        return planned(reading, id)
                .flatMap(card -> Catalog.BUILT_IN.find(card.type()))
                .filter(type -> type.about().role() == ComponentType.Role.SINK)
                .isPresent();
    }

    /**
     * Takes the drawing out of the run's jar, which it downloads.
     *
     * @param own the user's drawing of that name, if there is one
     * @param bindings its project gives the JDBC drivers, certificates and schema files
     */
    public RunSettings settingsOf(
            TargetCluster target,
            Optional<ClusterProfile> profile,
            String topologyId,
            Optional<Topology> own,
            Bindings bindings)
            throws IOException, ClusterException, InterruptedException, WorkflowException {
        TopologyReading reading = target.cluster().read(topologyId);
        try (OpenedTopology opened = TopologyOpener.running(target.cluster(), reading)) {
            Topology shipped = opened.drawing()
                    .orElseThrow(() -> new WorkflowException("Where its sinks write is not known, since "
                            + (opened.submission().isPresent()
                                    ? "its jar has no drawing in it."
                                    : "Nimbus did not give its jar.")));
            return new RunSettings(
                    Checker.check(shipped, Bindings.defaults(bindings.project())),
                    Optional.of(new RunSettings.OnCluster(
                            target.key(),
                            reading,
                            target.isSandbox()
                                    || profile.filter(Clusters::isOnThisMachine).isPresent(),
                            own.map(drawing -> ConnectionsFile.attach(drawing, bindings.project()))
                                    .map(drawing -> profile.map(known -> clusters.adapt(drawing, known))
                                            .orElse(drawing))
                                    .map(drawing -> Checker.check(drawing, bindings)))));
        }
    }

    /** It blocks. {@code agreed} is the user's answer to an earlier {@link SinkResult.Question}. */
    public SinkResult read(RunSettings run, String id, int limit, boolean agreed)
            throws IOException, InterruptedException, WorkflowException {
        if (limit < 1 || limit > MAX_ROWS) {
            throw new WorkflowException(String.format(Locale.ROOT, "Ask for 1 to %,d rows.", MAX_ROWS));
        }
        CheckedComponent card = sink(run.drawing(), id);
        if (!card.type().isReadable()) {
            return notKept(card);
        }
        checkSettings(run.drawing(), card);
        RunSettings.OnCluster cluster = run.cluster().orElse(null);
        if (cluster != null) {
            Optional<SinkResult> instead = outOfReach(run.drawing(), card, cluster)
                    .or(() -> agreed ? Optional.empty() : question(card, cluster));
            if (instead.isPresent()) {
                return instead.get();
            }
        }
        ResultsJob.Found found = new ResultsJob(
                        builder.code(), run.drawing(), card, cluster == null || cluster.workersAreHere())
                .read(
                        secrets.credentials(
                                cluster == null ? ProjectSecrets.SANDBOX : cluster.key(),
                                card.values().secrets().toList()),
                        limit);
        return new SinkResult.Rows(place(card), found.rows(), found.extent());
    }

    private static CheckedComponent sink(CheckedTopology drawing, String id) throws WorkflowException {
        String sinks = drawing.inFileOrder().stream()
                .filter(card -> Preview.isSink(card.component()))
                .map(CheckedComponent::id)
                .collect(joining(", "));
        return drawing.component(id)
                .filter(card -> Preview.isSink(card.component()))
                .orElseThrow(() -> new WorkflowException(drawing.topology().name() + " has no sink named " + id + "."
                        + (sinks.isEmpty() ? "" : " It has " + sinks + ".")));
    }

    private static void checkSettings(CheckedTopology drawing, CheckedComponent card) throws WorkflowException {
        for (Property property : card.type().properties()) {
            if (drawing.isFaulty(card, property)) {
                throw new WorkflowException("Mend \"" + property.label() + "\" of " + card.id() + " first.");
            }
        }
        if (card.input().isEmpty()) {
            throw new WorkflowException("Wire " + card.id() + " to a card whose fields are known first.");
        }
    }

    private static SinkResult notKept(CheckedComponent card) {
        ComponentType type = card.type();
        String why = type.servesPage()
                ? " shows its results on its web page, for as long as it runs."
                : type.writesToLog()
                        ? " writes each tuple to its worker's log."
                        : " hands its tuples on, and Isobar cannot read them back.";
        return new SinkResult.NotKept(
                card.id() + why,
                type.writesToLog(),
                type.servesPage(),
                card.inputs().stream().map(Wire::id).toList());
    }

    private static Optional<SinkResult> outOfReach(
            CheckedTopology drawing, CheckedComponent card, RunSettings.OnCluster cluster) {
        String machine = machineOf(cluster.reading(), card.id());
        Optional<Path> file = fileOf(card);
        if (file.isPresent()) {
            Path project = drawing.bindings().project();
            String path = file.get().startsWith(project)
                    ? project.relativize(file.get()) + ", under the path that the project had at the submit"
                            + (cluster.own().isPresent() ? " (here, " + project + ")" : "")
                    : file.get().toString();
            return Optional.of(new SinkResult.OutOfReach("The file is on " + machine + ", at " + path + "."));
        }
        return card.type()
                .service()
                .map(ExternalService::address)
                .filter(address -> !cluster.workersAreHere()
                        && Addresses.isOnThisMachine(address, card.values().text(address)))
                .map(address -> new SinkResult.OutOfReach(
                        card.id() + " writes to " + place(card) + ", an address that only " + machine + " can use."));
    }

    /** A JDBC URL or a Kafka setting can name code to run, and an address decides who gets a secret. */
    private static Optional<SinkResult> question(CheckedComponent card, RunSettings.OnCluster cluster) {
        boolean isOwn = cluster.own()
                .flatMap(own -> own.component(card.id()))
                .filter(own -> own.values().all().equals(card.values().all()))
                .isPresent();
        String named = card.values().secrets().distinct().sorted().collect(joining(", "));
        return isOwn
                ? Optional.empty()
                : Optional.of(new SinkResult.Question("The settings of " + card.id()
                        + " come from the cluster, and are not those of your drawing. They can make a driver run code"
                        + " on this computer. Connect to " + place(card)
                        + (named.isEmpty() ? "" : ", with your secret " + named) + "?"));
    }

    private static Optional<Path> fileOf(CheckedComponent card) {
        return card.files(Property.Kind.OUTPUT_FILE).values().stream()
                .findFirst()
                .or(() -> card.type()
                        .service()
                        .flatMap(service -> service.embeddedFile(card.values()))
                        .map(Path::of));
    }

    private static String place(CheckedComponent card) {
        return card.type()
                .service()
                .map(service -> card.type()
                                .subject()
                                .map(name -> card.values().text(name) + " in ")
                                .orElse("")
                        + card.values().text(service.address()))
                .orElseGet(() -> fileOf(card).orElseThrow().toString());
    }

    private static String machineOf(TopologyReading reading, String id) {
        String bolt = planned(reading, id).map(Plan.Card::host).orElse(id);
        String hosts = reading.workers().stream()
                .filter(worker ->
                        worker.tasks().containsKey(bolt) || worker.tasks().containsKey(id))
                .map(worker -> worker.worker().host())
                .distinct()
                .sorted()
                .collect(joining(" and "));
        return hosts.isEmpty() ? "its worker's machine" : hosts;
    }

    private static Optional<Plan.Card> planned(TopologyReading reading, String id) {
        return reading.config().plan().flatMap(Plan::parse).stream()
                .flatMap(plan -> plan.cards().stream())
                .filter(card -> card.id().equals(id))
                .findFirst();
    }
}
