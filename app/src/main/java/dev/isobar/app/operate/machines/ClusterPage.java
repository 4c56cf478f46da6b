package dev.isobar.app.operate.machines;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.state;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.fleet.FleetWatch;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.overview.NimbusHost;
import dev.isobar.cluster.overview.Supervisor;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A cluster's topologies, the worst first, and its machines. The page polls only while it is shown. */
public final class ClusterPage implements Page {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(10);
    private static final Duration SANDBOX_INTERVAL = Duration.ofSeconds(2);

    private static final int MOST_SUPERVISORS_IN_VIEW = 4;

    private final NamedCluster cluster;
    private final StringProperty title = new SimpleStringProperty();
    private final Label about = paragraph("", "help");
    private final Label failure = paragraph("", "banner");
    private final Meter slots = new Meter("Slots");
    private final Meter memory = new Meter("Memory");
    private final Meter cpu = new Meter("CPU");
    private final VBox nimbus = column("entries");
    private final TextTable<Supervisor> supervisors = MachineTables.supervisors();
    private final TextTable<MachineTables.Placed> workers = MachineTables.workers();
    private final TextTable<FleetTopology> topologies = FleetTable.create();
    private final VBox machines;
    private final VBox content;

    private Background.Job polling = Background.Job.NONE;
    private Background.Job watching = Background.Job.NONE;
    private final Consumer<LogFile> openLog;
    private List<String> nimbusesShown = List.of();
    private String place = "";
    private String counted = "";
    private boolean shown;

    private record Answer(String address, ClusterOverview overview) {}

    public ClusterPage(
            NamedCluster cluster, List<Action> actions, Consumer<WatchedTopology> open, Consumer<LogFile> openLog) {
        this.openLog = openLog;
        this.cluster = cluster;
        title.set(cluster.name());
        Label name = label("", "name");
        name.textProperty().bind(title);
        HBox head = row("page-head", growing(column("titles", name, about)));
        actions.forEach(action -> head.getChildren().add(action.button(Styles.SMALL)));
        topologies.onOpen(topology -> open.accept(new WatchedTopology(cluster, topology.summary())));
        supervisors.onOpen(supervisor -> openLog.accept(LogFile.of(LogFile.Daemon.SUPERVISOR, supervisor.host())));
        ObjectProperty<Node> listed = new SimpleObjectProperty<>(topologies);
        BorderPane lower = new BorderPane();
        lower.centerProperty().bind(listed);
        Function<Node, String> tableName = table -> table.equals(workers) ? "Workers" : "Topologies";
        lower.setTop(row("choice", Choices.segments(List.<Node>of(topologies, workers), tableName, listed)));
        workers.onOpen(worker -> topologies.getItems().stream()
                .map(FleetTopology::summary)
                .filter(topology -> topology.id().equals(worker.slot().topologyId()))
                .findFirst()
                .ifPresent(topology -> open.accept(new WatchedTopology(cluster, topology))));
        Node nimbuses = growing(column("meter", label("Nimbus", "help"), nimbus));
        Node meters = row("meters", nimbuses, growing(slots), growing(memory), growing(cpu));
        machines = column(
                "machines",
                meters,
                growing(lower),
                label("SUPERVISORS · CLICK ONE FOR ITS LOG", "section-title"),
                supervisors);
        content = column("cluster-page", head, failure, growing(machines));
        content.setMinSize(0, 0);
        machines.setVisible(false);
        about.setText("Connecting…");
        say(failure, "");
    }

    public NamedCluster cluster() {
        return cluster;
    }

    /** Polls again now, if the page is shown. */
    public void refresh() {
        title.set(cluster.name());
        polling.cancel();
        watching.cancel();
        if (shown) {
            watching = ViewPoller.start(cluster::fleet, FleetWatch.INTERVAL, update -> show(Fleet.of(update)));
            polling =
                    ViewPoller.start(this::ask, cluster.isSandbox() ? SANDBOX_INTERVAL : POLL_INTERVAL, this::receive);
        }
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }

    @Override
    public String icon() {
        return cluster.icon();
    }

    @Override
    public Node content() {
        return content;
    }

    @Override
    public void setShown(boolean visible) {
        if (!shown) {
            FleetTable.showWaiting(topologies);
        }
        shown = visible;
        refresh();
    }

    @Override
    public void closed() {
        setShown(false);
    }

    private Answer ask() throws ClusterException {
        Cluster storm = cluster.connect();
        return new Answer(storm.address(), storm.overview());
    }

    private void receive(Poller.Update<Answer> update) {
        boolean stopped = cluster.isStoppedSandbox();
        say(
                failure,
                update.failure()
                        .filter(cause -> !stopped)
                        .map(cause -> cause.getMessage() + " Trying again.")
                        .orElse(""));
        state(machines, "stale", update.failure().isPresent());
        if (!machines.isVisible() || stopped) {
            about.setText(stopped ? "Real Storm on this computer. It starts with the first Run." : "No answer");
        }
        update.value().filter(answer -> !stopped).ifPresent(this::show);
    }

    private void show(Fleet fleet) {
        FleetTable.show(topologies, fleet);
        int count = fleet.topologies().size();
        counted = fleet.unreachable().isPresent() ? "" : " · " + count + (count == 1 ? " topology" : " topologies");
        if (machines.isVisible() && !cluster.isStoppedSandbox()) {
            describe();
        }
    }

    private void describe() {
        about.setText(place + counted + (cluster.isReadOnly() ? " · read-only" : ""));
    }

    private void show(Answer answer) {
        ClusterOverview overview = answer.overview();
        String version =
                overview.stormVersion().map(known -> "Storm " + known + " at ").orElse("");
        place = version + answer.address();
        describe();
        showNimbuses(overview.nimbuses());
        slots.show(
                OptionalDouble.of(overview.freeSlots()), overview.slots(), free -> LiveNumbers.whole(Math.round(free)));
        show(memory, overview, Supervisor.Resources::memoryMb, MachineTables::memory);
        show(cpu, overview, Supervisor.Resources::cpuPercent, MachineTables::cores);
        supervisors.show(overview.supervisors());
        supervisors.fitRows(MOST_SUPERVISORS_IN_VIEW);
        workers.show(overview.supervisors().stream()
                .flatMap(host -> host.workers().stream().map(slot -> new MachineTables.Placed(host, slot)))
                .toList());
        machines.setVisible(true);
    }

    private void showNimbuses(List<NimbusHost> hosts) {
        List<String> addresses =
                hosts.stream().map(host -> host.host() + ":" + host.port()).toList();
        if (!addresses.equals(nimbusesShown)) {
            nimbusesShown = addresses;
            nimbus.getChildren()
                    .setAll(hosts.stream()
                            .map(host -> row(
                                    "nimbus",
                                    growing(paragraph("")),
                                    Action.iconButton(
                                            "Show Nimbus's Log",
                                            "fth-file-text",
                                            () -> openLog.accept(LogFile.of(LogFile.Daemon.NIMBUS, host.host())))))
                            .toList());
        }
        for (int i = 0; i < hosts.size(); i++) {
            ((Label) ((HBox) nimbus.getChildren().get(i)).getChildren().get(0)).setText(describe(hosts.get(i)));
        }
    }

    private static void show(
            Meter meter,
            ClusterOverview overview,
            ToDoubleFunction<Supervisor.Resources> resource,
            Function<Double, String> words) {
        List<Supervisor.Resources> free = overview.supervisors().stream()
                .flatMap(host -> host.free().stream())
                .toList();
        meter.show(
                free.size() < overview.supervisors().size()
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(free.stream().mapToDouble(resource).sum()),
                overview.supervisors().stream()
                        .map(Supervisor::capacity)
                        .mapToDouble(resource)
                        .sum(),
                words);
    }

    private static String describe(NimbusHost host) {
        return host.host() + ":" + host.port() + "\n"
                + host.uptime()
                        .map(uptime -> (host.leader() ? "leads" : "stands by") + ", up " + LiveNumbers.span(uptime))
                        .orElse("offline");
    }
}
