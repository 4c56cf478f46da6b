package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;
import static dev.isobar.app.shell.Menus.items;

import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.clusters.ClusterChooser;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.compare.ComparePage;
import dev.isobar.app.operate.compiled.CompiledPages;
import dev.isobar.app.operate.doctor.SizingAction;
import dev.isobar.app.operate.letters.DeadLettersPane;
import dev.isobar.app.operate.machines.ClusterPage;
import dev.isobar.app.operate.machines.LogFilePage;
import dev.isobar.app.operate.monitor.ErrorLinks;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.MonitorPage;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.operations.CredentialsDialog;
import dev.isobar.app.operate.operations.DrawingLookup;
import dev.isobar.app.operate.operations.OnCallActions;
import dev.isobar.app.operate.operations.OperationActions;
import dev.isobar.app.operate.operations.Operations;
import dev.isobar.app.operate.pages.LivePageLinks;
import dev.isobar.app.operate.profiles.ProfileActions;
import dev.isobar.app.operate.watch.AddressDialog;
import dev.isobar.app.operate.watch.ClusterExplorer;
import dev.isobar.app.operate.watch.WatchPage;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.app.shell.run.JarSubmitDialog;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.app.shell.run.RunDialogs;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.workflows.Workflows;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tab;
import javafx.stage.Stage;

/** Makes the window's parts that deal with clusters and running topologies, and connects them. */
final class ClusterWiring implements ClusterExplorer.Links, RunController.Listener, AutoCloseable {
    final Action watchCluster;
    final ClusterExplorer explorer;

    private final Workflows workflows;
    private final Pages pages;
    private final ActivePage active;
    private final BottomPane bottom;
    private final CodePages codePages;
    private final Dialogs dialogs;
    private final Background background;
    private final DrawingLookup<DrawingPage> drawings;
    private final KnownClusters clusters;
    private final ProfileActions profiles;
    private final Operations operations;
    private final OperationActions onActive;
    private final OnCallActions onCall;
    private final FileChoosers choosers;
    private final RunDialogs runDialogs;
    private final MonitorTabs tabs;
    private final Action addCluster;
    private final List<Action> addingClusters;

    ClusterWiring(
            WindowEnvironment environment,
            Pages pages,
            ActivePage active,
            BottomPane bottom,
            CodePages codePages,
            Dialogs dialogs,
            Background background) {
        this.pages = pages;
        this.active = active;
        this.bottom = bottom;
        this.codePages = codePages;
        this.dialogs = dialogs;
        this.background = background;
        workflows = environment.workflows();
        choosers = environment.choosers();
        drawings = new DrawingLookup<>(() -> pages.all(DrawingPage.class));
        clusters = new KnownClusters(workflows.sandbox(), workflows.clusters(), background);
        profiles = new ProfileActions(
                clusters, workflows.clusters(), dialogs, environment.choosers(), background, this::unfold);
        operations = new Operations(
                workflows.control(),
                workflows.rebalancing(),
                workflows.rollback(),
                workflows.kill(),
                drawings,
                dialogs,
                background,
                this::open);
        onActive = OperationActions.on(active.monitor, operations);
        onCall = new OnCallActions(
                workflows.workers(), workflows.clusters().acknowledgedErrors(), operations, this::open);
        runDialogs = new RunDialogs(dialogs, workflows.secrets(), workflows.remoteTargets());
        addCluster = new Action("Add a Cluster…", profiles::add).icon("fth-plus");
        watchCluster = new Action(
                        "Watch a Cluster…",
                        () -> AddressDialog.show(dialogs, cluster -> unfold(clusters.watch(cluster))))
                .icon("fth-radio");
        addingClusters =
                List.of(addCluster, new Action("Import a storm.yaml…", profiles::importStormYaml), watchCluster);
        explorer = new ClusterExplorer(clusters, addCluster, this);
        TraceFrameOpener frames = new TraceFrameOpener(pages, codePages, workflows.builder(), dialogs, background);
        tabs = new MonitorTabs(
                active,
                bottom,
                (watched, frame) -> frames.open(frame, drawings.of(watched)),
                profiles,
                onCall,
                onActive.logLevel(),
                new SizingAction(operations, drawings, dialogs),
                dialogs,
                environment.choosers(),
                workflows.runLogs(),
                workflows.redriving(),
                background);
        clusters.all().subscribe(this::followProfiles);
    }

    /** Starts reading profiles and polling, for as long as the window and each pane are in view. */
    void start(Stage stage, Dock left) {
        Stream.of(stage.iconifiedProperty(), left.visibleProperty())
                .forEach(value -> value.subscribe(now -> explorer.setShown(!stage.isIconified() && left.isVisible())));
        tabs.start(stage);
        stage.iconifiedProperty().subscribe((before, hidden) -> {
            ActivePage.with(active.page, page -> page.setShown(!hidden));
            ActivePage.with(active.monitor, monitor -> monitor.setPaused(hidden));
        });
        // While a drawing's code is the active page, the bottom pane still shows that drawing, so its monitor keeps
        // polling.
        active.monitor.subscribe(
                (before, now) -> Optional.ofNullable(before).ifPresent(monitor -> monitor.setPaused(true)));
        active.page.subscribe((before, now) -> {
            if (now != null && now.owner() instanceof MonitorPage owner) {
                owner.monitor().setPaused(false);
            }
        });
        stage.focusedProperty().subscribe(focused -> clusters.reload());
    }

    DeadLettersPane deadLetters() {
        return tabs.deadLetters;
    }

    Tab deadLettersTab() {
        return tabs.deadLettersTab;
    }

    ErrorLinks errorLinks() {
        return tabs;
    }

    RunController runController(Document document) {
        return new RunController(
                document,
                new Monitor(workflows.history(), background),
                clusters,
                workflows.runner(),
                workflows.submitter(),
                runDialogs,
                background,
                this);
    }

    CompiledPages compiledPages(Consumer<Path> openProject) {
        JarSubmitDialog submit = new JarSubmitDialog(
                workflows.submitter(), workflows.sandbox(), clusters, runDialogs, dialogs, this::open);
        return new CompiledPages(
                pages, clusters, workflows.builder().code().libraries(), dialogs, choosers, openProject, submit::offer);
    }

    Node chooser() {
        return new ClusterChooser(clusters, addingClusters);
    }

    Menu menu(CompiledPages compiled, List<MenuItem> history) {
        return Menus.menu(
                "_Cluster",
                items(onActive.all()),
                items(new CredentialsDialog(workflows.credentialUpload(), dialogs).action(active.monitor)),
                items(onCall.on(active.monitor)),
                items(tabs.deadLetters.actions()),
                items(
                        action(
                                "Open What Is Running as a Drawing",
                                active.monitor.flatMap(Monitor::last),
                                compiled::open),
                        action("Compare with What Is Deployed", active.drawing, this::compare),
                        tabs.applySizing()),
                items(new Action("Show Machines", () -> open(clusters.chosen().get())), addSupervisor()),
                items(addingClusters),
                history);
    }

    @Override
    public void open(NamedCluster cluster) {
        pages.show(
                ClusterPage.class,
                page -> page.cluster().equals(cluster),
                () -> new ClusterPage(
                        cluster, List.of(actions(cluster).get(0)), this::open, log -> open(cluster, log)));
    }

    private void open(NamedCluster cluster, LogFile file) {
        pages.show(
                LogFilePage.class,
                page -> page.shows(cluster, file),
                () -> new LogFilePage(cluster, file, choosers, background));
    }

    @Override
    public void open(WatchedTopology watched) {
        drawings.starterOf(watched)
                .ifPresentOrElse(
                        drawing -> {
                            clusters.chosen().set(watched.cluster());
                            pages.show(drawing);
                        },
                        () -> pages.show(
                                WatchPage.class,
                                page -> page.watched().is(watched),
                                () -> new WatchPage(
                                        watched,
                                        drawings.of(watched).map(DrawingPage::topology),
                                        workflows.history(),
                                        background,
                                        tabs,
                                        operations,
                                        monitor -> new LivePageLinks(
                                                monitor, workflows.livePages(), background, dialogs))));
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
    public void refused() {
        bottom.showProblems();
    }

    @Override
    public void reported() {
        bottom.showBuild();
    }

    @Override
    public void askToKill(Monitor monitor) {
        operations.kill(monitor);
    }

    @Override
    public void lacksStore(NamedCluster cluster, String why, Runnable submitAgain) {
        dialogs.ask(
                "Add a state store to " + cluster.name() + "?",
                why,
                new Dialogs.Answer("Add a State Store…", () -> profiles.addStateStore(cluster, submitAgain)));
    }

    @Override
    public void close() {
        explorer.close();
        tabs.close();
    }

    private void compare(DrawingPage drawing) {
        NamedCluster cluster = clusters.chosen().get();
        codePages.saveAll(
                drawing.bindings().project(),
                () -> pages.show(
                                ComparePage.class,
                                page -> page.owner().equals(drawing)
                                        && page.cluster().equals(cluster),
                                () -> new ComparePage(drawing, drawing, cluster, workflows.comparer(), background))
                        .compare());
    }

    private Action addSupervisor() {
        BooleanProperty adding = new SimpleBooleanProperty();
        return new Action("Add a Supervisor to the Sandbox", () -> {
                    adding.set(true);
                    open(clusters.sandbox());
                    background.run(
                            () -> {
                                workflows.sandbox().get().addSupervisor();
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

    /** Closes the pages of clusters that have been removed, and refreshes those of the others. */
    private void followProfiles() {
        pages.all(ClusterPage.class).toList().forEach(page -> {
            if (clusters.all().contains(page.cluster())) {
                page.refresh();
            } else {
                pages.close(page);
            }
        });
        pages.all(WatchPage.class)
                .filter(page -> !page.watched().cluster().isHistoryOnly()
                        && !clusters.all().contains(page.watched().cluster()))
                .toList()
                .forEach(pages::close);
    }
}
