package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.tile;

import dev.isobar.app.canvas.diagram.CardHealth;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What is written on a card. It shows as much as its size allows, and leaves out the rest: the name goes last, and
 * before it the rate and the health, or the summary of a card that does not run.
 */
final class CardFace extends Region {
    private static final double LINE = 16;
    private static final double GAP = 4;
    private static final double SIGN = 16;
    private static final int MOST_NAME_LINES = 3;
    /** On a narrower face, a stripe in the colour of the role takes the icon's place. */
    private static final double NARROWEST_WITH_ICON = 124;

    private static final double NARROWEST_WITH_TEXT = 44;
    private static final Text RULER = new Text();

    private final StackPane tile = new StackPane();
    private final Region stripe = new Region();
    private final Label name = label("", "name");
    private final Text nameLines = styled(new Text(), "name-lines");
    private final Label kind = label("", "kind");
    private final Label executors = label("", "executors");
    private final Label summary = label("", "summary");
    private final Label fields = label("", "fields");
    private @Nullable LiveParts live;
    private Optional<Figures.OfCard> figures = Optional.empty();
    private String type = "";
    private int executorCount;
    private boolean compact;
    private boolean showsHealth;

    /** Made when figures first come, since most cards of most drawings have none. */
    private record LiveParts(Gauges gauges, FontIcon sign, Text word) {}

    CardFace() {
        getStyleClass().add("face");
        getChildren().addAll(stripe, tile, name, nameLines, kind, executors, summary, fields);
        explain(nameLines, name::getText);
        explain(summary, () -> summary.prefWidth(-1) > summary.getWidth() ? summary.getText() : "");
        explain(executors, () -> figures.isPresent() ? "Click to see each executor's share, and the hottest keys" : "");
    }

    void show(DiagramCard card) {
        tile.getChildren().setAll(tile(card.icon(), card.role()));
        stripe.getStyleClass().setAll("stripe", card.role().name().toLowerCase(Locale.ROOT));
        name.setText(card.id());
        executors.setText("×" + card.executors());
        summary.setText(card.summary());
        fields.setText(card.fields());
        executorCount = card.executors();
        type = card.kind();
        showHealth();
    }

    void show(Optional<Figures.OfCard> next) {
        figures = next;
        if (next.isPresent()) {
            if (live == null) {
                live = new LiveParts(new Gauges(), styled(new FontIcon(), "sign"), styled(new Text(), "word"));
                getChildren().addAll(live.gauges, live.sign, live.word);
            }
            live.gauges.show(next.get());
        } else if (live != null) {
            getChildren().removeAll(live.gauges, live.sign, live.word);
            live = null;
        }
        showHealth();
    }

    void setCompact(boolean next) {
        if (compact != next) {
            compact = next;
            state(this, "compact", next);
            showHealth();
            requestLayout();
        }
    }

    /** The health replaces the name of the card's type, unless it would only repeat what a full card shows anyway. */
    private void showHealth() {
        Optional<CardHealth> health =
                figures.filter(now -> compact || now.activity().isPresent()).map(CardHealth::of);
        showsHealth = health.isPresent();
        kind.setText(health.map(CardHealth::text).orElse(type));
        Legend.showHealth(this, health.map(CardHealth::level));
        if (live != null && health.isPresent()) {
            CardHealth.Level level = health.get().level();
            if (!live.word.getText().equals(level.word())) {
                live.word.setText(level.word());
                live.sign.setIconLiteral(level.icon());
            }
        }
    }

    @Override
    protected void layoutChildren() {
        double left = compact ? 9 : 12;
        double right = getWidth() - (compact ? 7 : 12);
        double top = compact ? Math.max(3, Math.min(8, (getHeight() - 4 * LINE) / 3)) : 9;
        double bottom = getHeight() - top;
        int rows = getWidth() < NARROWEST_WITH_TEXT ? 0 : (int) ((bottom - top) / LINE);
        double icon = tile.prefWidth(-1);
        tile.setVisible(!compact || (getWidth() >= NARROWEST_WITH_ICON && widthOf(name) <= right - left - icon - 5));
        tile.resizeRelocate(left, compact ? top : top + 2, icon, icon);
        stripe.setVisible(!tile.isVisible());
        stripe.resizeRelocate(1.5, 1.5, 3.5, getHeight() - 3);

        double nameLeft = tile.isVisible() ? left + icon + (compact ? 5 : 9) : left;
        double y = top + layOutName(nameLeft, top, right - nameLeft, rows);
        int rowsLeft = rows == 0 ? 0 : (int) ((bottom - y + 2) / LINE);
        boolean hasKindRow = rowsLeft > 1
                || (rowsLeft == 1 && live == null && summary.getText().isEmpty());
        double kindLeft = compact ? left : nameLeft;
        kind.setVisible(hasKindRow);
        executors.setVisible(hasKindRow);
        if (hasKindRow) {
            y += compact ? Math.min(3, Math.max(0, (bottom - y - 2 * LINE) / 3)) : 0;
            layOutKind(kindLeft, y, right - kindLeft);
            layOutExecutors(right, top, y);
            y += compact ? LINE : LINE + GAP;
        }
        layOutBody(left, y, right - left, rowsLeft == 0 || (hasKindRow && rowsLeft == 1) ? 0 : bottom - y);
        if (live != null && !hasKindRow) {
            layOutHealthBesideRate(live, left + live.gauges.rateWidth() + GAP, y, right, rowsLeft == 1);
        }
    }

    /** Returns the height that it takes. */
    private double layOutName(double x, double y, double width, int rows) {
        name.setVisible(rows > 0 && widthOf(name) <= width);
        nameLines.setVisible(rows > 0 && !name.isVisible());
        if (!nameLines.isVisible()) {
            double height = compact ? LINE + 1 : LINE + GAP;
            name.resizeRelocate(x, y, widthOf(name), height);
            return height;
        }
        RULER.setFont(nameLines.getFont());
        List<String> lines =
                NameLines.of(name.getText(), Math.max(1, Math.min(compact ? MOST_NAME_LINES : 2, rows - 1)), line -> {
                    RULER.setText(line);
                    return RULER.getLayoutBounds().getWidth() <= width;
                });
        nameLines.setText(String.join("\n", lines));
        nameLines.relocate(x, y);
        return nameLines.getLayoutBounds().getHeight();
    }

    private void layOutKind(double x, double y, double width) {
        double indent = 0;
        if (live != null) {
            boolean inAWord = compact && widthOf(kind) > width;
            kind.setVisible(!inAWord);
            live.word.setVisible(inAWord && widthOf(live.word) <= width);
            double words = kind.isVisible() ? widthOf(kind) : live.word.isVisible() ? widthOf(live.word) : 0;
            live.sign.setVisible(showsHealth && words + SIGN <= width);
            indent = live.sign.isVisible() ? SIGN : 0;
            centreOnLine(live.sign, x, y);
            centreOnLine(live.word, x + indent, y);
        }
        kind.resizeRelocate(x + indent, y, Math.min(widthOf(kind), width - indent), LINE);
    }

    /** Beside the name of a full card if there is room, or else beside the kind. */
    private void layOutExecutors(double right, double nameTop, double kindTop) {
        double x = right - widthOf(executors);
        boolean besideName = !compact && name.isVisible() && endOf(name) + GAP <= x;
        boolean worthRoom = !compact || executorCount > 1;
        executors.setVisible(besideName || (worthRoom && kind.isVisible() && endOf(kind) + GAP <= x));
        executors.resizeRelocate(x, besideName ? nameTop + 2 : kindTop, widthOf(executors), LINE);
    }

    private void layOutBody(double x, double y, double width, double height) {
        summary.setVisible(live == null && height > 0 && !summary.getText().isEmpty());
        double summaryHeight = !summary.isVisible() ? 0 : compact ? LINE : LINE + 6;
        summary.resizeRelocate(x, y, width, summaryHeight);
        fields.setVisible(live == null && height - summaryHeight >= LINE);
        fields.resizeRelocate(x, y + summaryHeight, width, Math.max(0, height - summaryHeight));
        if (live != null) {
            live.gauges.setVisible(height > 0 && live.gauges.rateWidth() <= width);
            live.gauges.resizeRelocate(x, y, width, Math.max(LINE, height));
        }
    }

    /** For a face with one line below its name. */
    private static void layOutHealthBesideRate(LiveParts live, double x, double y, double right, boolean shown) {
        live.gauges.resize(live.gauges.rateWidth(), LINE);
        live.word.setVisible(shown && x + widthOf(live.word) <= right);
        double wordLeft = live.word.isVisible() ? right - widthOf(live.word) : right;
        live.sign.setVisible(shown && x + SIGN - GAP <= wordLeft);
        centreOnLine(live.word, wordLeft, y);
        centreOnLine(live.sign, wordLeft - SIGN + 2, y);
    }

    private static void centreOnLine(Node node, double x, double y) {
        node.relocate(x, y + (LINE - node.getLayoutBounds().getHeight()) / 2);
    }

    private static double widthOf(Node node) {
        return Math.ceil(node.prefWidth(-1));
    }

    private static double endOf(Label label) {
        return label.getLayoutX() + label.getWidth();
    }
}
