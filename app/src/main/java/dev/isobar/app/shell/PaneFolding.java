package dev.isobar.app.shell;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.operate.monitor.Monitor;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;

/**
 * While a canvas shows live numbers, folds away the panes that have nothing to say: the inspector with nothing
 * selected, and an empty Problems tab. It acts only when that changes, so what the user opens or folds stays so.
 */
final class PaneFolding {
    private final ObservableValue<Boolean> live;
    private final ObservableValue<Boolean> clicking;
    private final List<Rule> rules;

    static final class Rule {
        private final BooleanProperty folded;
        private final ObservableValue<Boolean> empty;
        private final BooleanSupplier mayFold;
        private boolean wanted;
        private boolean foldedHere;

        Rule(BooleanProperty folded, ObservableValue<Boolean> empty, BooleanSupplier mayFold) {
            this.folded = folded;
            this.empty = empty;
            this.mayFold = mayFold;
        }

        void apply(boolean live) {
            if (wanted == (live && empty.getValue())) {
                return;
            }
            wanted = !wanted;
            if (wanted) {
                foldedHere = !folded.get() && mayFold.getAsBoolean();
            }
            if (foldedHere) {
                folded.set(wanted);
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
                new Rule(inspector.folded(), nothingSelected, () -> true),
                new Rule(bottom.dock().folded(), bottom.hasNoProblems(), bottom::showsProblems));
    }

    void start() {
        Stream.concat(Stream.of(live, clicking), rules.stream().map(rule -> rule.empty))
                .forEach(value -> value.subscribe(now -> apply()));
    }

    private void apply() {
        if (!clicking.getValue()) {
            rules.forEach(rule -> rule.apply(live.getValue()));
        }
    }
}
