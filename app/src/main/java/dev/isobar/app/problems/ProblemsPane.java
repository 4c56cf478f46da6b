package dev.isobar.app.problems;

import static dev.isobar.app.look.Parts.placeholder;
import static dev.isobar.app.look.Parts.styled;

import atlantafx.base.theme.Tweaks;
import dev.isobar.model.Place;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists problems, errors first. A click or Enter leads to the place. */
public final class ProblemsPane extends StackPane {
    private final ListView<Problem> list = styled(new ListView<>(), "problems", Tweaks.EDGE_TO_EDGE);

    /** The topology is absent while no drawing is in front. */
    public ProblemsPane(ObservableValue<CheckedTopology> checked, Consumer<Place> goTo) {
        Runnable open = () -> Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .ifPresent(problem -> goTo.accept(problem.place()));
        list.setCellFactory(view -> new Row(open));
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                open.run();
            }
        });
        getChildren().add(list);
        checked.map(CheckedTopology::problems).subscribe(problems -> {
            list.getItems()
                    .setAll(
                            problems == null
                                    ? List.of()
                                    : problems.stream()
                                            .sorted(Comparator.comparing(Problem::severity))
                                            .toList());
            list.setPlaceholder(
                    problems == null
                            ? placeholder(
                                    "fth-edit-3",
                                    "No drawing in front",
                                    "Open or draw a topology, and it is checked as you go.")
                            : placeholder(
                                    "fth-check-circle",
                                    "No problems",
                                    "It is ready to run. Anything that would stop it is listed here as you draw."));
        });
    }

    private static final class Row extends ListCell<Problem> {
        Row(Runnable open) {
            setPrefWidth(0);
            setWrapText(true);
            setOnMouseClicked(event -> {
                if (!isEmpty()) {
                    open.run();
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Problem problem, boolean empty) {
            super.updateItem(problem, empty);
            setText(problem == null ? null : problem.sentence());
            setGraphic(
                    problem == null
                            ? null
                            : problem.isError()
                                    ? styled(new FontIcon("fth-x-circle"), "error")
                                    : styled(new FontIcon("fth-alert-triangle"), "caution"));
        }
    }
}
