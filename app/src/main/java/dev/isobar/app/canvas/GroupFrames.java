package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.group.GroupOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Scale;
import org.kordamp.ikonli.javafx.FontIcon;

/** The frames around the cards of unfolded groups. A frame's title stands for all its cards. */
final class GroupFrames extends Group {
    private static final double PADDING = 18;
    private static final double TITLE_HEIGHT = 22;

    private final Scale textScale = new Scale();
    private final List<Frame> frames = new ArrayList<>();
    private List<GroupOutline> groups = List.of();

    private record Frame(List<String> cards, Rectangle box, Label title) {}

    void show(List<GroupOutline> next, Diagram diagram) {
        if (!next.equals(groups)) {
            groups = next;
            frames.clear();
            getChildren().clear();
            next.forEach(this::add);
        }
        follow(diagram);
    }

    /** Fits each frame to where its cards are. */
    void follow(Diagram diagram) {
        for (Frame frame : frames) {
            frame.cards().stream()
                    .flatMap(id -> Stream.ofNullable(diagram.cards().get(id)))
                    .map(DiagramCard::bounds)
                    .reduce(DiagramLayer::union)
                    .ifPresent(all -> {
                        frame.box().setX(all.getMinX() - PADDING);
                        frame.box().setY(all.getMinY() - PADDING);
                        frame.box().setWidth(all.getWidth() + 2 * PADDING);
                        frame.box().setHeight(all.getHeight() + 2 * PADDING);
                    });
        }
    }

    /** Each frame with its title. */
    Stream<Rectangle2D> boxes() {
        return frames.stream()
                .map(Frame::box)
                .map(box -> new Rectangle2D(
                        box.getX(), box.getY() - TITLE_HEIGHT, box.getWidth(), box.getHeight() + TITLE_HEIGHT));
    }

    void zoomTo(double zoom) {
        textScale.setX(Detail.textScale(zoom));
        textScale.setY(Detail.textScale(zoom));
    }

    private void add(GroupOutline group) {
        Rectangle box = styled(new Rectangle(), "group-frame");
        box.setMouseTransparent(true);
        Label title = label(group.id(), "group-title");
        title.setGraphic(new FontIcon(Folding.GROUP_ICON));
        title.setUserData(new Selection(Set.copyOf(group.members()), Set.of(), Set.of()));
        title.getTransforms().add(textScale);
        title.layoutXProperty().bind(box.xProperty());
        title.layoutYProperty()
                .bind(box.yProperty().subtract(title.heightProperty().multiply(textScale.yProperty())));
        explain(title, () -> "Drag to move the group. Double-click to fold it.");
        frames.add(new Frame(group.members(), box, title));
        getChildren().addAll(box, title);
    }
}
