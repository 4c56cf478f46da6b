package dev.isobar.compiler.connection;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.child.ParentJvm;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;

/** The child JVM of {@link ConnectionJob}. Answers with a sentence, or with each column. */
public final class ConnectionMain {

    private static final int MAX_CHARS = 2_000;

    enum Question {
        TEST,
        COLUMNS
    }

    /** {@code className} is the generated class whose {@code service()} makes the service. */
    record Request(String className, Question question, Map<String, String> credentials) implements Serializable {}

    /** The type is spelled out, because Isobar deserializes none of the API's classes. */
    record Column(String title, String type, boolean optional) implements Serializable {}

    private ConnectionMain() {}

    public static void main(String[] args) {
        ParentJvm.serve(Request.class, ConnectionMain::answer);
    }

    private static void answer(Request request, ParentJvm parent) {
        Secrets secrets = new Secrets(request.credentials());
        try {
            Service service = (Service)
                    Class.forName(request.className()).getMethod("service").invoke(null);
            if (request.question() == Question.TEST) {
                parent.answer(shown(service.test(secrets), secrets));
            } else {
                for (FoundColumn column : service.findColumns(secrets)) {
                    parent.answer(new Column(column.title(), column.type().toString(), column.optional()));
                }
            }
        } catch (Exception | LinkageError e) {
            parent.fail(shown(e, secrets));
        }
    }

    static String shown(Throwable failure, Secrets secrets) {
        return shown(
                failure.getClass() == IOException.class ? String.valueOf(failure.getMessage()) : failure.toString(),
                secrets);
    }

    static String shown(String text, Secrets secrets) {
        String concealed = secrets.conceal(text);
        return concealed.substring(0, Math.min(concealed.length(), MAX_CHARS));
    }
}
