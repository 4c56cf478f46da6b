package dev.isobar.app.design.code;

import dev.isobar.app.kit.background.Background;
import dev.isobar.compiler.assist.SourceText;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Asks one kind of question about an editor's text, off the window's thread. One runs at a time, and only the newest
 * waits, since javac cannot be stopped. An answer is dropped if the text has changed, or a newer question has been put.
 */
final class Questions {
    interface Question<T> {
        T about(SourceText source) throws Exception;
    }

    private final Supplier<SourceText> source;
    private final Supplier<String> text;
    private final Background background;
    private Optional<Runnable> waiting = Optional.empty();
    private boolean busy;
    private int newest;

    Questions(Supplier<SourceText> source, Supplier<String> text, Background background) {
        this.source = source;
        this.text = text;
        this.background = background;
    }

    <T> void ask(Question<T> question, Consumer<T> answered, Consumer<String> failed) {
        int number = ++newest;
        SourceText asked = source.get();
        BooleanSupplier isCurrent = () -> number == newest && asked.text().equals(text.get());
        waiting = Optional.of(() -> background.run(
                () -> question.about(asked),
                answer -> finish(isCurrent, () -> answered.accept(answer)),
                failure -> finish(isCurrent, () -> failed.accept(failure))));
        if (!busy) {
            startNext();
        }
    }

    void cancel() {
        newest++;
        waiting = Optional.empty();
    }

    private void finish(BooleanSupplier isCurrent, Runnable deliver) {
        startNext();
        if (isCurrent.getAsBoolean()) {
            deliver.run();
        }
    }

    private void startNext() {
        Optional<Runnable> next = waiting;
        waiting = Optional.empty();
        busy = next.isPresent();
        next.ifPresent(Runnable::run);
    }
}
