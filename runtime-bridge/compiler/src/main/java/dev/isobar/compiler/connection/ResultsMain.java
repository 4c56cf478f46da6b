package dev.isobar.compiler.connection;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.child.ParentJvm;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The child JVM of {@link ResultsJob}. */
public final class ResultsMain {
    /** {@code className} is the generated class whose {@code service()} makes the sink. */
    record Request(String className, Map<String, String> credentials, int limit, boolean workersAreHere, String scratch)
            implements Serializable {}

    /** A {@link WrittenRows}, whose class Isobar does not deserialize. */
    record Answer(List<String> rows, String extent) implements Serializable {}

    private ResultsMain() {}

    public static void main(String[] args) {
        ParentJvm.serve(Request.class, ResultsMain::answer);
    }

    private static void answer(Request request, ParentJvm parent) {
        Secrets secrets = new Secrets(request.credentials());
        try {
            ReadableSink sink = (ReadableSink)
                    Class.forName(request.className()).getMethod("service").invoke(null);
            WrittenRows found = sink.read(new ReadableSink.Request(
                    secrets, request.limit(), request.workersAreHere(), Path.of(request.scratch())));
            parent.answer(new Answer(List.copyOf(found.rows()), found.extent()));
        } catch (Exception | LinkageError e) {
            parent.fail(ConnectionMain.shown(e, secrets));
        }
    }
}
