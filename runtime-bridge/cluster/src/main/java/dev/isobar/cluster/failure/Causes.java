package dev.isobar.cluster.failure;

import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Objects;

/** Describes why a request failed, as a phrase that can end a sentence. */
public final class Causes {
    private static final int LONGEST = 300;
    private static final int DEEPEST = 20;

    private Causes() {}

    public static String describe(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; ; depth++) {
            if (cause instanceof UnknownHostException) {
                return "the host name is not known";
            } else if (cause instanceof SocketTimeoutException) {
                return "it did not answer in time";
            } else if (cause instanceof CertificateException
                    || cause instanceof java.security.cert.CertPathBuilderException) {
                return "its certificate is not trusted (" + firstLine(String.valueOf(cause.getMessage())) + ")";
            }
            Throwable next = cause.getCause();
            if (next == null || depth == DEEPEST) {
                return firstLine(Objects.requireNonNullElse(
                        cause.getMessage(), cause.getClass().getSimpleName()));
            }
            cause = next;
        }
    }

    /** The start of a text from a server, fit to quote: one short line with no control characters or full stop. */
    public static String firstLine(String text) {
        String line = text.strip().lines().findFirst().orElse("").replaceAll("\\p{Cc}", " ");
        return line.substring(0, Math.min(line.length(), LONGEST)).replaceFirst("\\.$", "");
    }
}
