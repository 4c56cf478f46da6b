package dev.isobar.app.design.preview;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.background.Background;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.compiler.preview.SavedTest;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.workflows.build.Previews;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** One drawing's preview. It runs the project's code, so it is off until the user starts it. */
public final class PreviewSession {
    /**
     * What there is to show.
     *
     * @param result the latest, which stays up while the next is being made
     */
    record State(boolean on, boolean busy, Optional<Result> result, Optional<String> failure) {
        static final State OFF = new State(false, false, Optional.empty(), Optional.empty());
    }

    record Result(CheckedTopology drawing, Preview preview) {}

    /** The tuples that a source emitted while it had these property values. */
    private record CachedInput(Values values, List<PreviewTuple> tuples) {}

    private final Document document;
    private final Previews previews;
    private final Background background;
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.OFF);
    private final PauseTransition pause = new PauseTransition(javafx.util.Duration.millis(300));
    private final Map<String, List<PreviewTuple>> typed = new HashMap<>();
    private final Map<String, CachedInput> cachedInputs = new HashMap<>();
    private final TestSession tests;
    private Background.Job job = Background.Job.NONE;

    public PreviewSession(Document document, Previews previews, Background background) {
        this.document = document;
        this.previews = previews;
        this.background = background;
        tests = new TestSession(document, previews, background);
        pause.setOnFinished(event -> run());
        document.history().subscribe((before, after) -> {
            if (state.get().on()
                    && !before.current()
                            .withPositions(Map.of())
                            .equals(after.current().withPositions(Map.of()))) {
                request();
            }
        });
    }

    Document document() {
        return document;
    }

    TestSession tests() {
        return tests;
    }

    /** Ends the preview, and any test that runs. */
    public void close() {
        stop();
        tests.stop();
    }

    ObservableValue<State> state() {
        return state;
    }

    public boolean isOn() {
        return state.get().on();
    }

    /** Starts or refreshes the preview, and reads the sources again. */
    void start() {
        document.commitTyping();
        cachedInputs.clear();
        request();
    }

    void stop() {
        pause.stop();
        job.cancel();
        state.set(State.OFF);
    }

    /** Sets tuples that replace what a card emits, and starts the preview. Empty restores the card's own output. */
    public void setInput(String source, Optional<List<PreviewTuple>> tuples) {
        tuples.ifPresentOrElse(given -> typed.put(source, given), () -> typed.remove(source));
        request();
    }

    boolean hasInput(String card) {
        return typed.containsKey(card);
    }

    /** What the user typed in for a source, or else what it last gave. */
    List<PreviewTuple> input(String source) {
        return Optional.ofNullable(typed.get(source))
                .or(() -> state.get()
                        .result()
                        .flatMap(result -> result.preview().on(source, ComponentType.DEFAULT_STREAM)))
                .orElse(List.of());
    }

    private void request() {
        job.cancel();
        state.set(new State(true, true, state.get().result(), Optional.empty()));
        pause.playFromStart();
    }

    private void run() {
        CheckedTopology drawing = document.checkedNow();
        cachedInputs
                .entrySet()
                .removeIf(source -> drawing.component(source.getKey())
                        .filter(card -> card.values().equals(source.getValue().values()))
                        .isEmpty());
        Map<String, List<PreviewTuple>> inputs = new HashMap<>();
        cachedInputs.forEach((source, earlier) -> inputs.put(source, earlier.tuples()));
        inputs.putAll(typed);
        job = background.run(
                () -> previews.run(drawing.topology(), drawing.bindings(), inputs),
                preview -> {
                    cacheInputs(drawing, preview);
                    state.set(new State(true, false, Optional.of(new Result(drawing, preview)), Optional.empty()));
                },
                failure -> state.set(new State(true, false, Optional.empty(), Optional.of(failure))));
    }

    /**
     * Caches what queues and feeds emitted, so that each edit is previewed on the same records, with no wait for new
     * ones.
     */
    private void cacheInputs(CheckedTopology drawing, Preview preview) {
        SavedTest.inputsOf(preview, drawing)
                .forEach((source, tuples) -> drawing.component(source)
                        .filter(card -> !tuples.isEmpty()
                                && !typed.containsKey(source)
                                && card.files(Property.Kind.INPUT_FILE).isEmpty()
                                && !card.type().origin().isOwnCode())
                        .ifPresent(card -> cachedInputs.put(source, new CachedInput(card.values(), tuples))));
    }
}
