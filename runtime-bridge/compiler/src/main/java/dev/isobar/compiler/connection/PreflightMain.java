package dev.isobar.compiler.connection;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.child.ParentJvm;
import dev.isobar.components.service.Requirement;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The child JVM of {@link Preflight}. Answers once for each card, as soon as it can. */
public final class PreflightMain {
    /**
     * @param className the generated class whose {@code service()} gives a list with each card's requirement
     * @param agreed the statements to run, as they were shown. With none, nothing is changed
     */
    record Request(String className, Map<String, String> credentials, boolean workersAreHere, List<String> agreed)
            implements Serializable {}

    /** {@code card} is an index into the list of requirements. */
    sealed interface Answer extends Serializable {
        int card();
    }

    record Met(int card) implements Answer {}

    /** {@code kind} is the name of a {@link Requirement.Kind}, whose class Isobar does not deserialize. */
    record Unmet(int card, String kind, String message, List<String> remedy) implements Answer {}

    record Failed(int card, String reason) implements Answer {}

    private PreflightMain() {}

    public static void main(String[] args) {
        ParentJvm.serve(Request.class, PreflightMain::answerAll);
    }

    /** A thread for each, so that one server that is silent does not hide what the others say. */
    private static void answerAll(Request request, ParentJvm parent)
            throws ReflectiveOperationException, InterruptedException {
        List<?> requirements = (List<?>)
                Class.forName(request.className()).getMethod("service").invoke(null);
        List<Thread> threads = IntStream.range(0, requirements.size())
                .mapToObj(card ->
                        new Thread(() -> parent.answer(answer(card, (Requirement) requirements.get(card), request))))
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static Answer answer(int card, Requirement requirement, Request request) {
        Secrets secrets = new Secrets(request.credentials());
        try {
            if (!request.agreed().isEmpty()) {
                requirement.addColumns(secrets, statement -> request.agreed().contains(secrets.conceal(statement)));
                return new Met(card);
            }
            return requirement
                    .check(secrets, request.workersAreHere())
                    .<Answer>map(lack -> new Unmet(
                            card,
                            lack.kind().name(),
                            ConnectionMain.shown(lack.message(), secrets),
                            lack.kind() == Requirement.Kind.DRIVER
                                    ? lack.remedy()
                                    : lack.remedy().stream()
                                            .map(secrets::conceal)
                                            .toList()))
                    .orElse(new Met(card));
        } catch (Exception | LinkageError e) {
            return new Failed(
                    card,
                    ConnectionMain.shown(
                            e instanceof IOException ? String.valueOf(e.getMessage()) : e.toString(), secrets));
        }
    }
}
