package dev.isobar.cluster.http;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.kerberos.KerberosLogin;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;

/** How requests sign in. */
public sealed interface HttpLogin {

    /** The {@code Authorization} header of one request. */
    String header(String host) throws ClusterException;

    /** Why the server answered 401 or 403 to that header, as the predicate of a sentence. */
    String refusal(HttpURLConnection answer) throws IOException, ClusterException;

    /** A password or a token. */
    record Fixed(String value) implements HttpLogin {
        @Override
        public String header(String host) {
            return value;
        }

        @Override
        public String refusal(HttpURLConnection answer) throws IOException {
            return "refused the profile's credentials (%d)".formatted(answer.getResponseCode());
        }

        /** Leaves out the credentials. */
        @Override
        public String toString() {
            return "Fixed";
        }
    }

    /** A Kerberos ticket for {@code HTTP/host}. */
    record Spnego(KerberosLogin login) implements HttpLogin {
        private static final Duration USUAL_MOST_SKEW = Duration.ofMinutes(5);
        private static final int BYTES_SEARCHED = 16 << 10;

        @Override
        public String header(String host) throws ClusterException {
            return login.negotiate(host);
        }

        @Override
        public String refusal(HttpURLConnection answer) throws IOException, ClusterException {
            String principal = login.principal();
            int status = answer.getResponseCode();
            if (status == HttpURLConnection.HTTP_FORBIDDEN && !blamesTheTicket(answer)) {
                return "knows you as %s, but its ACL refuses this (403)".formatted(principal);
            }
            login.forget();
            Duration skew = Duration.between(Instant.now(), Instant.ofEpochMilli(answer.getDate()));
            if (answer.getDate() > 0 && skew.abs().compareTo(USUAL_MOST_SKEW) > 0) {
                return "rejected the ticket (%d). Clock skew: its clock is %d minutes %s this computer's"
                        .formatted(status, skew.abs().toMinutes(), skew.isNegative() ? "behind" : "ahead of");
            }
            return "rejected the ticket of %s (%d). Check that it takes Kerberos, and that its keytab has the present key of HTTP/%s"
                    .formatted(principal, status, answer.getURL().getHost());
        }

        /** Hadoop's filter, which Storm's manual recommends, answers 403 to a bad ticket too, and names the exception. */
        private static boolean blamesTheTicket(HttpURLConnection answer) throws IOException {
            try (InputStream body = answer.getErrorStream()) {
                return body != null
                        && new String(body.readNBytes(BYTES_SEARCHED), StandardCharsets.UTF_8).contains("GSSException");
            }
        }
    }
}
