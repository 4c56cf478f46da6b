package dev.isobar.compiler.connection;

import dev.isobar.api.Secrets;
import dev.isobar.components.file.FoundColumn;
import dev.isobar.components.service.Service;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The other JVM of {@link ConnectionJob}. It writes whether it succeeded, and then the answer or the reason. */
public final class ConnectionMain {
    static final String TEST = "test";
    static final String COLUMNS = "columns";

    private static final int MAX_CHARS = 2_000;

    private ConnectionMain() {}

    /** Takes the class that makes the service, the question, and the file for the answer. */
    @SuppressWarnings("unchecked") // It reads what ConnectionProbe writes.
    public static void main(String[] args) throws Exception {
        Secrets secrets = new Secrets((Map<String, String>) new ObjectInputStream(System.in).readObject());
        new Thread(ConnectionMain::haltWithIsobar).start();
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(answer);
        try {
            out.writeBoolean(true);
            answer((Service) Class.forName(args[0]).getMethod("service").invoke(null), args[1], secrets, out);
        } catch (Exception | LinkageError e) {
            answer.reset();
            out.writeBoolean(false);
            out.writeUTF(
                    shown(e.getClass() == IOException.class ? String.valueOf(e.getMessage()) : e.toString(), secrets));
        }
        Files.write(Path.of(args[2]), answer.toByteArray());
        Runtime.getRuntime().halt(0);
    }

    private static void answer(Service service, String question, Secrets secrets, DataOutputStream out)
            throws IOException, InterruptedException {
        if (question.equals(TEST)) {
            out.writeUTF(shown(service.test(secrets), secrets));
        } else {
            for (FoundColumn column : service.findColumns(secrets)) {
                out.writeUTF(column.title());
                out.writeUTF(column.type().name());
                out.writeBoolean(column.optional());
            }
        }
    }

    private static String shown(String text, Secrets secrets) {
        String concealed = secrets.conceal(text);
        return concealed.substring(0, Math.min(concealed.length(), MAX_CHARS));
    }

    /** Isobar holds the other end of the pipe, and the system closes it however Isobar ends. */
    private static void haltWithIsobar() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
