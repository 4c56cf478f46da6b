package dev.isobar.app.shell;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.designer.DrawingPage;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.kit.theme.Nodes;
import dev.isobar.app.operate.clusters.ClusterChooser;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.doctor.DoctorPane;
import dev.isobar.app.operate.doctor.SizingAction;
import dev.isobar.app.operate.logs.LogReader;
import dev.isobar.app.operate.logs.LogsPane;
import dev.isobar.app.operate.machines.ClusterPage;
import dev.isobar.app.operate.monitor.ErrorLinks;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.TraceFrame;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.operations.OperationActions;
import dev.isobar.app.operate.operations.Operations;
import dev.isobar.app.operate.profiles.ProfileActions;
import dev.isobar.app.operate.statistics.StatisticsPane;
import dev.isobar.app.operate.watch.AddressDialog;
import dev.isobar.app.operate.watch.ClusterExplorer;
import dev.isobar.app.operate.watch.WatchPage;
import dev.isobar.app.shell.run.Launching;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.workflows.Clusters;
import dev.isobar.workflows.Designs;
import dev.isobar.workflows.SandboxRunner;
import dev.isobar.workflows.Workflows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tab;
import javafx.stage.Stage;

/** Makes the window's parts that deal with clusters and running topologies, and leads from each to the others. */
final class ClusterWiring implements ErrorLinks, LogsPane.Links, ClusterExplorer.Links, AutoCloseable {
    private static final Pattern TIMESTAMP = Pattern.compile("-\\d{8}-\\d{6}$");

    final Action addCluster;
    final Action watchCluster;
    final ClusterExplorer explorer;
    final Launching launching;

    private final Pages pages;
    private final ActivePage active;
    private final BottomPane bottom;
    private final Dialogs dialogs;
    private final Background background;
    private final KnownClusters clusters;
    private final ProfileActions profiles;
    private final Operations operations;
    private final OperationActions onFront;
    private final Action importCluster;
    private final TraceFrameOpener sources;
    private final LogReader logs;
    private final Tab logsTab;
    private final Tab statisticsTab;
    private final BooleanProperty statisticsShown = new SimpleBooleanProperty();
    private final DoctorPane doctor;

    ClusterWiring(
            WindowEnvironment environment,
            Pages pages,
            ActivePage active,
            BottomPane bottom,
            CodePages code,
            Dialogs dialogs,
            Background background) {
        this.pages = pages;
        this.active = active;
        this.bottom = bottom;
        this.dialogs = dialogs;
        this.background = background;
        SandboxRunner runner = environment.runner();
        Clusters stored = runner.clusters(System.getenv());
        Workflows workflows = runner.workflows(stored);
        clusters = new KnownClusters(runner.sandbox(), stored, background);
        profiles = new ProfileActions(clusters, stored, dialogs, environment.choosers(), background, this::unfold);
        operations = new Operations(workflows, dialogs, background, this::open);
        launching = new Launching(
                runner, workflows.submitter(), profiles, clusters, operations, dialogs, background, bottom);
        onFront = OperationActions.on(active.monitor, operations, this::redeploy);
        sources = new TraceFrameOpener(pages, code, runner.builder(), dialogs, background);
        addCluster = new Action("Add a Cluster…", profiles::add).icon("fth-plus");
        importCluster = new Action("Import a storm.yaml…", profiles::importStormYaml);
        watchCluster = new Action(
                        "Watch a Cluster…",
                        () -> AddressDialog.show(dialogs, background, cluster -> unfold(clusters.watch(cluster))))
                .icon("fth-radio");
        explorer = new ClusterExplorer(clusters, addCluster, this);
        logs = new LogReader(background);
        logsTab = bottom.addTall(
                1, "Logs", new LogsPane(logs, active.monitor, this, environment.choosers(), onFront.logLevel()));
        statisticsTab = bottom.addTall(3, new Tab("Statistics"));
        Nodes.once(statisticsTab.selectedProperty(), () -> {
            StatisticsPane statistics =
                    new StatisticsPane(active.monitor, active.canvas.flatMap(CanvasView::selection), this);
            statisticsShown.subscribe(statistics::setShown);
            statisticsTab.setContent(statistics);
        });
        doctor = new DoctorPane(
                active.monitor,
                active.canvas,
                new SizingAction(operations, dialogs, background, this::drawingOf, this::redeploy));
        BottomPane.tally(bottom.addTall(4, "Doctor", doctor), doctor.count());
        active.monitor
                .flatMap(Monitor::last)
                .subscribe(watched -> logs.setTopology(
                        Optional.ofNullable(watched).filter(any -> !any.site().isRemembered())));
        clusters.all().subscribe(this::followProfiles);
    }

    /** Starts reading profiles and polling, for as long as the window and each pane are in view. */
    void start(Stage stage, Dock left) {
        Runnable follow = () -> {
            boolean up = !stage.isIconified();
            explorer.setShown(up && left.isVisible());
            logs.setShown(up && bottom.dock().isVisible() && logsTab.isSelected());
            statisticsShown.set(up && bottom.dock().isVisible() && statisticsTab.isSelected());
        };
        Stream.of(
                        stage.iconifiedProperty(),
                        left.visibleProperty(),
                        bottom.dock().visibleProperty(),
                        logsTab.selectedProperty(),
                        statisticsTab.selectedProperty())
                .forEach(value -> value.subscribe((before, now) -> follow.run()));
        stage.iconifiedProperty().subscribe((before, hidden) -> {
            ActivePage.with(active.page, page -> page.setShown(!hidden));
            ActivePage.with(active.monitor, monitor -> monitor.setPaused(hidden));
        });
        // The bottom pane stays with a drawing while its code is in front.
        active.monitor.subscribe(
                (before, now) -> Optional.ofNullable(before).ifPresent(monitor -> monitor.setPaused(true)));
        active.page.subscribe((before, now) -> Optional.ofNullable(now)
                .flatMap(page -> page.owner().monitor())
                .ifPresent(monitor -> monitor.setPaused(false)));
        stage.focusedProperty().subscribe(focused -> clusters.reload());
        follow.run();
    }

    Node chooser() {
        return new ClusterChooser(clusters, List.of(addCluster, importCluster, watchCluster));
    }

    Menu menu(List<MenuItem> aboutTheTopology, List<MenuItem> more) {
        Menu menu = new Menu("_Cluster");
        onFront.all().forEach(action -> menu.getItems().add(action.menuItem()));
        menu.getItems().add(new SeparatorMenuItem());
        menu.getItems().addAll(aboutTheTopology);
        menu.getItems()
                .addAll(
                        doctor.apply("Apply the Doctor's Sizing…").menuItem(),
                        new SeparatorMenuItem(),
                        new Action("Show Machines", () -> open(clusters.chosen().get())).menuItem(),
                        addSupervisor().menuItem(),
                        new SeparatorMenuItem(),
                        addCluster.menuItem(),
                        importCluster.menuItem(),
                        watchCluster.menuItem());
        menu.getItems().addAll(more);
        return menu;
    }

    @Override
    public void open(NamedCluster cluster) {
        pages.show(
                ClusterPage.class,
                page -> page.cluster().equals(cluster),
                () -> new ClusterPage(cluster, List.of(actions(cluster).get(0)), this::open));
    }

    @Override
    public void open(WatchedTopology watched) {
        pages.all(DrawingPage.class)
                .filter(page -> page.runController().started(watched))
                .findFirst()
                .ifPresentOrElse(
                        drawing -> {
                            clusters.chosen().set(watched.site());
                            pages.show(drawing);
                        },
                        () -> pages.show(
                                WatchPage.class,
                                page -> page.watched().is(watched),
                                () -> new WatchPage(
                                        watched,
                                        drawingOf(watched)
                                                .map(page -> page.document().topology()),
                                        launching.runner().history(),
                                        background,
                                        this,
                                        monitor -> OperationActions.on(
                                                new SimpleObjectProperty<>(monitor), operations, this::redeploy))));
    }

    @Override
    public List<Action> actions(NamedCluster cluster) {
        return cluster.isSandbox()
                ? List.of(addSupervisor())
                : List.of(
                        new Action("Edit Profile…", () -> profiles.edit(cluster)).icon("fth-edit-2"),
                        new Action(
                                cluster.profile().isPresent() ? "Remove…" : "Remove from the List",
                                () -> profiles.remove(cluster)));
    }

    @Override
    public void openLog(WatchedTopology watched, ReportedError error) {
        showLog(watched, () -> logs.showError(watched, error));
    }

    @Override
    public void openFile(WatchedTopology watched, LogFile file) {
        showLog(watched, () -> logs.showFile(watched, file));
    }

    @Override
    public void openSource(WatchedTopology watched, TraceFrame frame) {
        sources.open(frame, drawingOf(watched));
    }

    @Override
    public void mapHost(WatchedTopology watched, String host, Runnable then) {
        profiles.mapHost(watched.site(), host, then);
    }

    @Override
    public void close() {
        explorer.close();
        logs.close();
        statisticsShown.set(false);
    }

    private void showLog(WatchedTopology watched, Runnable read) {
        if (watched.site().isRemembered()) {
            dialogs.fail(
                    "History keeps no logs",
                    "If the topology still runs, open it under Clusters and go back on its timeline. Its errors then lead to the logs.");
        } else {
            read.run();
            bottom.show(logsTab);
        }
    }

    private Action addSupervisor() {
        BooleanProperty adding = new SimpleBooleanProperty();
        return new Action("Add a Supervisor to the Sandbox", () -> {
                    adding.set(true);
                    open(clusters.sandbox());
                    background.run(
                            () -> {
                                launching.runner().sandbox().get().addSupervisor();
                                return true;
                            },
                            added -> {
                                adding.set(false);
                                followProfiles();
                            },
                            failure -> {
                                adding.set(false);
                                dialogs.fail("Cannot add a supervisor", failure);
                            });
                })
                .icon("fth-plus")
                .when(adding.not())
                .named(adding.map(busy -> busy ? "Adding a Supervisor…" : null));
    }

    private void unfold(NamedCluster cluster) {
        explorer.unfold(cluster);
        open(cluster);
    }

    private void followProfiles() {
        pages.all(ClusterPage.class).toList().forEach(page -> {
            if (clusters.all().contains(page.cluster())) {
                page.refresh();
            } else {
                pages.close(page);
            }
        });
        pages.all(WatchPage.class)
                .filter(page -> !page.watched().site().isRemembered()
                        && !clusters.all().contains(page.watched().site()))
                .toList()
                .forEach(pages::close);
    }

    /** Gives components more executors, and so more tasks, in the topology's drawing, and starts that. */
    private void redeploy(WatchedTopology watched, Map<String, Integer> executors) {
        drawingOf(watched)
                .filter(page -> page.document()
                        .checked()
                        .getValue()
                        .components()
                        .keySet()
                        .containsAll(executors.keySet()))
                .ifPresentOrElse(
                        page -> {
                            page.document().apply(Designs.resize(executors));
                            pages.show(page);
                            // Under another name, it would start beside the topology and not in its place.
                            if (TopologyCompiler.stormName(
                                            page.document().topology().name())
                                    .equals(watched.topology().name())) {
                                clusters.timestamped().set(false);
                                clusters.chosen().set(watched.site());
                                page.runController().start();
                            }
                        },
                        () -> dialogs.fail(
                                "No open drawing is " + watched.topology().name(),
                                "Open its project and try again. If it was not drawn in Isobar, raise the number of tasks in its code (setNumTasks), and submit it anew."));
    }

    private Optional<DrawingPage> drawingOf(WatchedTopology watched) {
        String name = watched.topology().name();
        List<String> names = List.of(name, TIMESTAMP.matcher(name).replaceFirst(""));
        return pages.all(DrawingPage.class)
                .filter(page -> page.runController().started(watched))
                .findFirst()
                .or(() -> pages.all(DrawingPage.class)
                        .filter(page -> names.contains(TopologyCompiler.stormName(
                                page.document().topology().name())))
                        .findFirst());
    }
}
