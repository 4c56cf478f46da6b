package dev.isobar.app.operate.compare;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.compiled.DiagramPage;
import dev.isobar.app.operate.operations.OpenDrawing;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.compare.Comparer;
import dev.isobar.workflows.compare.Comparison;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** A drawing against what is deployed on one cluster. It compares again when it is shown after an edit. */
public final class ComparePage extends DiagramPage {
    private static final int MOST_LISTED = 200;

    private final Page owner;
    private final OpenDrawing drawing;
    private final NamedCluster cluster;
    private final Comparer comparer;
    private final Background background;

    private final Label heading = label("", "name");
    private final Banner banner = new Banner();

    private Background.Job job = Background.Job.NONE;
    private Optional<Topology> compared = Optional.empty();

    private record Drawn(Comparison comparison, Diagram diagram) {}

    /** {@code owner} is the page of the drawing. */
    public ComparePage(
            Page owner, OpenDrawing drawing, NamedCluster cluster, Comparer comparer, Background background) {
        this.owner = owner;
        this.drawing = drawing;
        this.cluster = cluster;
        this.comparer = comparer;
        this.background = background;
        Button again = new Action("Compare Again", this::compare).button(Styles.SMALL);
        page.getChildren()
                .addAll(
                        row("page-head", growing(heading), again),
                        banner,
                        canvas.groups().bar(),
                        growing(canvas));
    }

    public NamedCluster cluster() {
        return cluster;
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty(drawing.topology().name() + " against " + cluster.name());
    }

    @Override
    public String icon() {
        return "fth-git-pull-request";
    }

    @Override
    public Page owner() {
        return owner;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown
                && compared.filter(before -> !before.equals(drawing.topology())).isPresent()) {
            compare();
        }
    }

    @Override
    public void closed() {
        job.cancel();
    }

    public void compare() {
        Topology topology = drawing.topology();
        Bindings bindings = drawing.bindings();
        compared = Optional.of(topology);
        heading.setText("Comparing with " + cluster.name() + "…");
        job.cancel();
        job = background.run(
                () -> {
                    Comparison comparison = comparer.compare(
                            topology, bindings, new TargetCluster(cluster.key(), cluster.connect()), cluster.profile());
                    return new Drawn(comparison, new ComparisonDiagram(comparison).draw());
                },
                this::show,
                failure -> {
                    heading.setText("Cannot compare with " + cluster.name());
                    banner.warn(failure + " Another cluster can be chosen beside Run.");
                    canvas.groups().show(Diagram.EMPTY, List.of());
                    details.getChildren().clear();
                });
    }

    private void show(Drawn drawn) {
        Comparison comparison = drawn.comparison();
        heading.setText(
                comparison.summary() + ", against " + comparison.running().id() + " on " + cluster.name());
        banner.hide();
        if (!comparison.limits().isEmpty()) {
            banner.tell(String.join(" ", comparison.limits()));
        }
        canvas.groups()
                .show(drawn.diagram(), GroupOutline.of(comparison.drawing().topology()));
        canvas.fit();
        startDetails(comparison.summary(), "From what is deployed, to the drawing.");
        Stream.concat(
                        comparison.cards().entrySet().stream()
                                .map(card -> entry(card.getKey(), Selection.of(card.getKey()), card.getValue())),
                        comparison.wires().entrySet().stream()
                                .map(wire -> entry(
                                        Captions.of(wire.getKey()), Selection.of(wire.getKey()), wire.getValue())))
                .limit(MOST_LISTED)
                .forEach(details.getChildren()::add);
        if (!comparison.others().isEmpty()) {
            details.getChildren().add(details(label("Config and code", "caption"), comparison.others()));
        }
    }

    private Node entry(String name, Selection part, Comparison.Difference difference) {
        Marker.Change change = ComparisonDiagram.changeOf(difference);
        Button button = new Action(change.word() + ": " + name, () -> {
                    canvas.selection().set(part);
                    canvas.reveal(part);
                })
                .icon(change.icon())
                .entry();
        return details(button, difference.details());
    }

    private static Node details(Node head, List<String> lines) {
        VBox item = styled(column("form-item", head), "difference");
        lines.forEach(line -> item.getChildren().add(paragraph(line)));
        return item;
    }
}
