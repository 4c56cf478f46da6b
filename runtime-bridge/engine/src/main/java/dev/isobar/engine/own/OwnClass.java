package dev.isobar.engine.own;

import dev.isobar.api.Secrets;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A factory for the user's source, step or sink. Only the factory is serialized, so the class may have fields of any type,
 * and its secrets are in neither the jar nor the topology.
 */
public final class OwnClass<T> implements Serializable {
    private static final long serialVersionUID = 1;

    /** The class does not fit the drawing. The message starts with the card and the key of the property, in brackets. */
    public static final class MismatchException extends IllegalArgumentException {
        private MismatchException(String card, String property, String message) {
            super(heading(card, property) + message);
        }

        public static String heading(String card, String property) {
            return "[" + card + ", " + property + "] ";
        }
    }

    private final String card;
    private final InWorker.Maker<? extends T> maker;
    private final List<String> secretNames;

    public OwnClass(String card, InWorker.Maker<? extends T> maker, String... secretNames) {
        this.card = card;
        this.maker = maker;
        this.secretNames = List.of(secretNames);
    }

    /** A throwaway instance with placeholder secrets, to ask for its fields and settings. */
    T sample() {
        return make(standIns(secretNames));
    }

    T make(Secrets secrets) {
        return make(maker, secrets);
    }

    /** {@code what} completes "The class has ...". */
    void expect(String property, String what, Object inClass, Object drawn) {
        if (!inClass.equals(drawn)) {
            throw new MismatchException(
                    card, property, "The class has " + what + " " + inClass + ", and the drawing has " + drawn);
        }
    }

    void expectStreams(List<String> fields, Map<String, List<String>> named, Outputs drawn) {
        expect("streams", "the fields", fields, drawn.fields());
        expect("streams", "the other streams", named, drawn.namedStreams());
    }

    static Secrets standIns(List<String> names) {
        return new Secrets(names.stream().collect(Collectors.toMap(Secrets::credentialKey, name -> "not-the-secret")));
    }

    static <T> T make(InWorker.Maker<? extends T> maker, Secrets secrets) {
        try {
            return maker.make(secrets);
        } catch (Exception e) {
            // Do not chain the exception: its message may quote a secret argument.
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            throw new IllegalStateException(secrets.conceal(trace.toString()));
        }
    }
}
