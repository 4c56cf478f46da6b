package dev.isobar.compiler.preview.jvm;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.compiler.child.ParentJvm;
import dev.isobar.engine.checkpoint.UncheckpointedStep;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.IRichSpout;
import org.jspecify.annotations.Nullable;

/** Makes each component by its generated method, and passes tuples between them until none is left. */
public final class PreviewMain {
    private final PreviewJob job;
    private final TupleRouter router;
    private final Class<?> generated;
    private final Map<String, PreviewTask> tasks = new LinkedHashMap<>();
    private @Nullable OwnContexts contexts;
    private String currentCard = "";

    private PreviewMain(PreviewJob job, TupleRouter router) throws ClassNotFoundException {
        this.job = job;
        this.router = router;
        this.generated = Class.forName(job.className());
    }

    public static void main(String[] args) {
        ParentJvm.serve(
                PreviewJob.class, (job, parent) -> new PreviewMain(job, new TupleRouter(job, parent)).runInTime());
    }

    private void runInTime() throws InterruptedException {
        Thread worker = new Thread(this::run);
        worker.setUncaughtExceptionHandler((thread, error) -> fail(currentCard, error));
        worker.start();
        worker.join(TimeUnit.SECONDS.toMillis(PreviewJob.SECONDS));
        if (worker.isAlive()) {
            System.out.println(currentCard + " was still busy after " + PreviewJob.SECONDS + " s");
            ParentJvm.exit(1);
        }
    }

    private void run() {
        try {
            for (PreviewJob.Card card : job.cards()) {
                currentCard = card.id();
                tasks.put(card.id(), task(card));
            }
            for (PreviewJob.Card card : job.cards()) {
                currentCard = card.id();
                requireNonNull(tasks.get(card.id())).finish();
                drain();
            }
        } catch (Exception e) {
            fail(currentCard, e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e);
        }
    }

    private void drain() throws Exception {
        for (boolean moved = true; moved; ) {
            moved = false;
            for (Map.Entry<String, PreviewTask> task : tasks.entrySet()) {
                List<TupleRouter.RoutedTuple> tuples = router.take(task.getKey());
                if (!tuples.isEmpty()) {
                    moved = true;
                    currentCard = task.getKey();
                    task.getValue().handle(tuples);
                }
            }
        }
    }

    private PreviewTask task(PreviewJob.Card card) throws ReflectiveOperationException, IOException {
        Task task = new Task("preview", card.id(), 0, 1, new Secrets(job.credentials()));
        Method factory = Stream.of(generated.getDeclaredMethods())
                .filter(method -> method.getName().equals(card.factory()))
                .findFirst()
                .orElseThrow();
        factory.setAccessible(true);
        Object made = factory.getParameterCount() == 0 ? factory.invoke(null) : factory.invoke(null, task.secrets());
        if (made instanceof KeyedStep keyed) {
            made = UncheckpointedStep.of(keyed);
        } else if (made instanceof WindowedStep windowed) {
            made = UncheckpointedStep.of(windowed);
        }
        if (made instanceof Source source) {
            return new PreviewSource(card, source, task, router);
        }
        if (made instanceof Sink) {
            // A preview writes nothing anywhere.
            return () -> {};
        }
        if (made instanceof Step step) {
            step.open(task);
            return new PreviewStep(card.id(), step, router);
        }
        if (made instanceof ICredentialsListener listener) {
            listener.setCredentials(job.credentials());
        }
        if (contexts == null) {
            contexts = new OwnContexts(generated, Path.of(job.jar()));
        }
        return made instanceof IRichSpout spout
                ? new PreviewOwnSpout(spout, contexts.config(), contexts.of(card.id()), router)
                : new PreviewOwnBolt((IComponent) made, contexts.config(), contexts.of(card.id()), router);
    }

    static void fail(String component, Throwable error) {
        System.out.println(component + ": " + error);
        Stream.of(error.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().startsWith("dev.isobar."))
                .limit(5)
                .forEach(frame -> System.out.println("  at " + frame));
        ParentJvm.exit(1);
    }
}
