package dev.isobar.app.operate.compare;

import static dev.isobar.app.kit.theme.Nodes.column;
import static dev.isobar.app.kit.theme.Nodes.growing;
import static dev.isobar.app.kit.theme.Nodes.label;
import static dev.isobar.app.kit.theme.Nodes.paragraph;
import static dev.isobar.app.kit.theme.Nodes.row;
import static dev.isobar.app.kit.theme.Nodes.scrolling;
import static dev.isobar.app.kit.theme.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.designer.DrawingPage;
import dev.isobar.app.design.designer.Services;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.compare.Differences.Difference;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** A drawing against what is deployed on one cluster. It compares again when it is shown after an edit. */
public final class ComparePage implements Page {
    private static final int MOST_LISTED = 200;

    private final DrawingPage drawing;
    private final NamedCluster cluster;
    private final Services services;
    private final CanvasView canvas = new CanvasView(new SimpleObjectProperty<>(Selection.NONE), Optional.empty());
    private final Label heading = label("", "name");
    private final Banner banner = new Banner();
    private final VBox list = column("form");
    private final Node side = scrolling(list);
    private final VBox page;
    private Background.Job job = Background.Job.NONE;
    private Optional<Topology> compared = Optional.empty();

    private ComparePage(DrawingPage drawing, NamedCluster cluster, Services services) {
        this.drawing = drawing;
        this.cluster = cluster;
        this.services = services;
        page = new VBox(
                row("page-head", growing(heading), new Action("Compare Again", this::compare).button(Styles.SMALL)),
                banner,
                growing(canvas));
    }

    /** Compares a drawing with the cluster that is chosen. */
    public static void open(Pages pages, DrawingPage drawing, Services services) {
        NamedCluster cluster = services.launching().clusters().chosen().get();
        services.codePages()
                .saveAll(
                        drawing.document().bindings().project(),
                        () -> pages.show(
                                        ComparePage.class,
                                        page -> page.drawing.equals(drawing) && page.cluster.equals(cluster),
                                        () -> new ComparePage(drawing, cluster, services))
                                .compare());
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty(drawing.document().topology().name() + " against " + cluster.name());
    }

    @Override
    public String icon() {
        return "fth-git-pull-request";
    }

    @Override
    public Node content() {
        return page;
    }

    @Override
    public Optional<Node> side() {
        return Optional.of(side);
    }

    @Override
    public Optional<CanvasView> canvas() {
        return Optional.of(canvas);
    }

    @Override
    public Page owner() {
        return drawing;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown
                && compared.filter(before -> !before.equals(drawing.document().topology()))
                        .isPresent()) {
            compare();
        }
    }

    @Override
    public void closed() {
        job.cancel();
    }

    private void compare() {
        drawing.document().commitTyping();
        Topology topology = drawing.document().topology();
        Bindings bindings = drawing.document().bindings();
        compared = Optional.of(topology);
        heading.setText("Comparing with " + cluster.name() + "…");
        job.cancel();
        job = services.background()
                .run(
                        () -> DeployedComparison.of(
                                cluster.connect(),
                                cluster.profile()
                                        .map(profile -> services.runner()
                                                .clusters(System.getenv())
                                                .adapt(topology, profile))
                                        .orElse(topology),
                                bindings,
                                cluster.isSandbox() ? WorkerLocation.HERE : WorkerLocation.ELSEWHERE,
                                services.runner().builder()),
                        this::show,
                        failure -> {
                            heading.setText("Cannot compare with " + cluster.name());
                            banner.warn(failure + " Another cluster can be chosen beside Run.");
                            canvas.show(Diagram.EMPTY);
                            list.getChildren().clear();
                        });
    }

    private void show(DeployedComparison comparison) {
        Differences differences = comparison.differences();
        heading.setText(
                differences.summary() + ", against " + comparison.deployed().id() + " on " + cluster.name());
        banner.hide();
        if (!comparison.limits().isEmpty()) {
            banner.tell(String.join(" ", comparison.limits()));
        }
        canvas.show(comparison.diagram());
        canvas.fit();
        list.getChildren()
                .setAll(column(
                        "titles",
                        paragraph(differences.summary(), "name"),
                        paragraph("From what is deployed, to the drawing.", "help")));
        Stream.concat(
                        differences.cards().entrySet().stream()
                                .map(card -> entry(card.getKey(), Selection.of(card.getKey()), card.getValue())),
                        differences.wires().entrySet().stream()
                                .map(wire -> entry(
                                        Captions.of(wire.getKey()), Selection.of(wire.getKey()), wire.getValue())))
                .limit(MOST_LISTED)
                .forEach(list.getChildren()::add);
        if (!differences.others().isEmpty()) {
            list.getChildren().add(details(label("Config and code", "caption"), differences.others()));
        }
    }

    private Node entry(String name, Selection part, Difference difference) {
        Button button = new Action(difference.change().word() + ": " + name, () -> {
                    canvas.selection().set(part);
                    canvas.reveal(part);
                })
                .icon(difference.change().icon())
                .entry();
        return details(button, difference.details());
    }

    private static Node details(Node head, List<String> lines) {
        VBox item = styled(column("form-item", head), "difference");
        lines.forEach(line -> item.getChildren().add(paragraph(line)));
        return item;
    }
}
