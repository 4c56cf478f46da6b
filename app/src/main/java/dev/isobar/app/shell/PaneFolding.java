package dev.isobar.app.shell;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.operate.monitor.Monitor;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;

/**
 * While a canvas shows live numbers, folds away the panes that have nothing to say: the inspector with nothing
 * selected, and an empty Problems tab. It acts only when that changes, so what the user opens or folds stays so.
 */
final class PaneFolding {
    private final ObservableValue<Boolean> live;
    private final ObservableValue<Boolean> clicking;
    private final List<Rule> rules;

    private final class Rule {
        private final Dock dock;
        private final ObservableValue<Boolean> empty;
        private final BooleanSupplier mayFold;
        private boolean folded;

        Rule(Dock dock, ObservableValue<Boolean> empty, BooleanSupplier mayFold) {
            this.mayFold = mayFold;
            this.dock = dock;
            this.empty = empty;
        }

        void apply() {
            boolean wanted = live.getValue() && empty.getValue();
            if (wanted != folded && !clicking.getValue()) {
                folded = wanted;
                dock.folded().set(wanted && mayFold.getAsBoolean());
            }
        }
    }

    PaneFolding(ActivePage active, Dock inspector, BottomPane bottom) {
        live = active.canvas
                .flatMap(canvas -> active.monitor)
                .flatMap(Monitor::snapshot)
                .map(Optional::isPresent)
                .orElse(false);
        clicking = active.canvas.flatMap(CanvasView::clicking).orElse(false);
        ObservableValue<Boolean> nothingSelected = active.canvas
                .flatMap(CanvasView::selection)
                .map(Selection.NONE::equals)
                .orElse(false);
        rules = List.of(
                new Rule(inspector, nothingSelected, () -> true),
                new Rule(bottom.dock(), bottom.hasNoProblems(), bottom::showsProblems));
    }

    void start() {
        Stream.concat(Stream.of(live, clicking), rules.stream().map(rule -> rule.empty))
                .forEach(value -> value.subscribe(now -> rules.forEach(Rule::apply)));
    }
}
