package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.CardHealth;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.model.declaration.ComponentType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.javafx.FontIcon;

/** Says what the colours, ports and signs mean that a diagram has. */
final class Legend extends FlowPane {
    private enum Key {
        SOURCE("spout"),
        STEP("bolt"),
        SINK("sink"),
        OUTPUT("output"),
        ERRORS("rejected records"),
        FUSED("fused");

        private final String meaning;

        Key(String meaning) {
            this.meaning = meaning;
        }
    }

    private Set<Key> keys = Set.of();
    private boolean live;

    Legend() {
        getStyleClass().add("legend");
        setManaged(false);
        setMouseTransparent(true);
        setVisible(false);
    }

    /** Gives a node the state by which the style sheet colours a health, on a card as in the legend. */
    static void showHealth(Node node, Optional<CardHealth.Level> level) {
        for (CardHealth.Level each : CardHealth.Level.values()) {
            state(node, each.name().toLowerCase(Locale.ROOT).replace('_', '-'), level.equals(Optional.of(each)));
        }
    }

    /** Returns whether the legend has changed. */
    boolean show(Diagram diagram) {
        Set<Key> next = EnumSet.noneOf(Key.class);
        diagram.cards().values().forEach(card -> {
            next.add(Key.valueOf(card.role().name()));
            card.streams()
                    .forEach(stream -> next.add(stream.equals(ComponentType.ERRORS_STREAM) ? Key.ERRORS : Key.OUTPUT));
        });
        if (diagram.links().stream().anyMatch(DiagramWire::fused)) {
            next.add(Key.FUSED);
        }
        return fill(next, live);
    }

    /** Returns whether the legend has changed. */
    boolean setLive(boolean next) {
        return fill(keys, next);
    }

    /** Lies in the lower left corner of an area, on as few lines as fit. */
    void placeIn(double left, double bottom, double width) {
        applyCss();
        double oneLine = getChildren().stream()
                        .mapToDouble(entry -> Math.ceil(entry.prefWidth(-1)) + getHgap())
                        .sum()
                + snappedLeftInset()
                + snappedRightInset();
        double wide = Math.max(0, Math.min(width, oneLine));
        resizeRelocate(left, bottom - prefHeight(wide), wide, prefHeight(wide));
    }

    private boolean fill(Set<Key> nextKeys, boolean nextLive) {
        if (nextKeys.equals(keys) && nextLive == live) {
            return false;
        }
        keys = nextKeys;
        live = nextLive;
        List<Label> entries = new ArrayList<>();
        keys.forEach(key -> entries.add(entry(
                key.meaning, styled(new Region(), "key", "key-" + key.name().toLowerCase(Locale.ROOT)))));
        if (live) {
            entries.add(entry("keeps up", CardHealth.Level.WELL));
            entries.add(entry("busy", CardHealth.Level.BUSY));
            entries.add(entry("waiting for downstream", CardHealth.Level.BACK_PRESSURED));
            entries.add(entry("fault", CardHealth.Level.FAULT));
        }
        getChildren().setAll(entries);
        setVisible(!keys.isEmpty());
        return true;
    }

    private static Label entry(String meaning, CardHealth.Level level) {
        Label entry = entry(meaning, styled(new FontIcon(level.icon()), "sign"));
        showHealth(entry, Optional.of(level));
        return entry;
    }

    private static Label entry(String meaning, Node sign) {
        Label entry = label(meaning);
        entry.setGraphic(sign);
        return entry;
    }
}
