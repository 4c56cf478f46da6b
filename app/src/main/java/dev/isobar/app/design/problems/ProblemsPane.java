package dev.isobar.app.design.problems;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Tweaks;
import dev.isobar.app.design.document.Document;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.model.Place;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists problems, errors first. A click or Enter leads to the place. */
public final class ProblemsPane extends StackPane {
    /** A row shows at most this many fixes. The inspector and the Quick Fix list show them all. */
    private static final int MOST_FIXES = 2;

    private static final double SCROLL_BAR = 12;

    private final ListView<Problem> list = styled(new ListView<>(), "problems", Tweaks.EDGE_TO_EDGE);

    /** The document is absent while no drawing is in front, and the verdict while nothing runs. */
    public ProblemsPane(ObservableValue<Document> document, ObservableValue<Verdict> verdict, Consumer<Place> goTo) {
        list.setAccessibleText("Problems");
        // Update the cells in place, since replacing them would swallow a click that is under way.
        document.flatMap(Document::fixes)
                .subscribe(fixes -> list.lookupAll(".list-cell").forEach(cell -> ((Row) cell).showFixes()));
        Runnable open = () -> Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .ifPresent(problem -> goTo.accept(problem.place()));
        list.setCellFactory(view -> new Row(document, open));
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                open.run();
            }
        });
        getChildren().add(list);
        ObservableValue<List<Problem>> problems =
                document.flatMap(Document::checked).map(CheckedTopology::problems);
        problems.subscribe(found -> list.getItems()
                .setAll(Stream.ofNullable(found)
                        .flatMap(List::stream)
                        .sorted(Comparator.comparing(Problem::severity))
                        .toList()));
        ObservableValue<Verdict> trouble = verdict.map(now -> now.state().isTrouble() ? now : null);
        Runnable explain = () -> list.setPlaceholder(whenEmpty(problems.getValue() != null, trouble.getValue()));
        problems.subscribe(found -> explain.run());
        trouble.subscribe(now -> explain.run());
    }

    private static Node whenEmpty(boolean drawing, @Nullable Verdict trouble) {
        if (trouble != null) {
            return placeholder(
                    "fth-alert-octagon",
                    "The run is " + trouble.state().label().toLowerCase(Locale.ROOT),
                    trouble.reason());
        }
        return drawing
                ? placeholder(
                        "fth-check-circle",
                        "No problems",
                        "It is ready to run. Anything that would stop it is listed here as you draw.")
                : placeholder(
                        "fth-edit-3", "No drawing in front", "Open or draw a topology, and it is checked as you go.");
    }

    private static final class Row extends ListCell<Problem> {
        private final ObservableValue<Document> document;

        private final Label sentence = growing(paragraph(""));
        private final HBox fixes = row("fixes");
        private final HBox view = row("problem", sentence, fixes);

        Row(ObservableValue<Document> document, Runnable open) {
            sentence.setGraphicTextGap(8);
            fixes.setMinWidth(USE_PREF_SIZE);
            this.document = document;
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                if (!isEmpty() && !fixes.isHover()) {
                    open.run();
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Problem problem, boolean empty) {
            super.updateItem(problem, empty);
            setAccessibleText(problem == null ? null : problem.sentence());
            setGraphic(problem == null ? null : view);
            if (problem != null) {
                sentence.setText(problem.sentence());
                sentence.setGraphic(
                        problem.isError()
                                ? styled(new FontIcon("fth-x-circle"), "error")
                                : styled(new FontIcon("fth-alert-triangle"), "caution"));
                showFixes();
            }
        }

        void showFixes() {
            Document shown = document.getValue();
            Problem problem = getItem();
            fixes.getChildren().clear();
            if (shown != null && problem != null) {
                shown.fixes().getValue().getOrDefault(problem, List.of()).stream()
                        .limit(MOST_FIXES)
                        .forEach(fix -> fixes.getChildren().add(FixButton.of(shown, fix)));
            }
        }

        @Override
        protected double computePrefHeight(double width) {
            // A cell does not tell its graphic how wide it is, which the wrapped text's height depends on.
            double room = getListView().getWidth() - SCROLL_BAR - snappedLeftInset() - snappedRightInset();
            return isEmpty()
                    ? super.computePrefHeight(width)
                    : view.prefHeight(room) + snappedTopInset() + snappedBottomInset();
        }

        @Override
        protected void layoutChildren() {
            super.layoutChildren();
            layoutInArea(view, 0, 0, getWidth(), getHeight(), 0, getInsets(), HPos.LEFT, VPos.CENTER);
        }
    }
}
