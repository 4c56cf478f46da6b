package dev.isobar.cluster.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.UnreachableException;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Makes requests to one kind of server. Certificates and host names are always verified. */
public final class Http {
    /** The most that an answer may hold. A 4 MB page of a log, escaped twice, can come near it. */
    static final int MAX_BODY_BYTES = 48 << 20;

    private static final int MAX_REDIRECTS = 3;
    private static final int LONGEST_CONNECT_MILLIS = 5_000;

    static {
        // Otherwise the JDK answers a Negotiate challenge by itself, with the user's ticket, whichever host sent it.
        System.setProperty("javax.security.auth.useSubjectCredsOnly", "true");
    }

    /** A whole answer. */
    public record Response(int status, String body) {}

    private final String server;
    private final HttpAccess access;
    // The JDK reuses a connection only for the same factory object.
    private final Optional<SSLSocketFactory> sockets;

    /** Takes what to call the server in messages, such as {@code Storm UI}. */
    public Http(String server, HttpAccess access) {
        this.server = server;
        this.access = access;
        this.sockets = access.tls().map(SSLContext::getSocketFactory);
    }

    /**
     * A server's address as a user types it, with or without {@code http://}, a path or Storm UI's {@code index.html}.
     *
     * @throws IllegalArgumentException with a sentence for the user
     */
    public static URI address(String text) {
        String typed = text.strip();
        if (typed.contains("@")) {
            throw new IllegalArgumentException(
                    "An address cannot hold a user or a password. Put them in a cluster profile.");
        }
        try {
            URI uri = new URI(typed.contains("://") ? typed : "http://" + typed);
            if (uri.getHost() != null
                    && uri.getPort() <= 0xFFFF
                    && Set.of("http", "https").contains(uri.getScheme())) {
                String path = uri.getRawPath().replaceFirst("(/\\w+\\.html|/api/v1)?/*$", "");
                return new URI(uri.getScheme() + "://" + uri.getRawAuthority() + path);
            }
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(notAnAddress(typed), e);
        }
        throw new IllegalArgumentException(notAnAddress(typed));
    }

    private static String notAnAddress(String typed) {
        return "\"%s\" is not an address such as http://storm.example.com:8080.".formatted(Causes.firstLine(typed));
    }

    /** Text as one segment of a path, or one value of a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public Response get(URI base, String path) throws ClusterException {
        return read(base, connect(base, path, null));
    }

    public Response post(URI base, String path, String json) throws ClusterException {
        return read(base, connect(base, path, json));
    }

    /** A body of any length. Reading fails if it stalls or is cut off. Absent if the server answers 404. */
    public Optional<InputStream> stream(URI base, String path) throws ClusterException {
        HttpURLConnection connection = connect(base, path, null);
        try {
            int status = connection.getResponseCode();
            if (status == HttpURLConnection.HTTP_OK) {
                return Optional.of(new Body(connection, connection.getInputStream()));
            }
            connection.disconnect();
            if (status == HttpURLConnection.HTTP_NOT_FOUND) {
                return Optional.empty();
            }
            throw failure(base, "answered with status " + status);
        } catch (IOException e) {
            throw unreachable(base, connection, e);
        }
    }

    /** A failure whose sentence starts with the server and its address. */
    public ClusterException failure(URI base, String predicate) {
        return new ClusterException("%s at %s %s.".formatted(server, base, predicate));
    }

    private HttpURLConnection connect(URI base, String path, @Nullable String json) throws ClusterException {
        URI target = URI.create(base + path);
        for (int redirects = 0; ; redirects++) {
            HttpURLConnection connection = null;
            try {
                connection = send(target, json);
                int status = connection.getResponseCode();
                String location = connection.getHeaderField("Location");
                if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
                    try {
                        throw failure(base, refusal(target, connection));
                    } finally {
                        connection.disconnect();
                    }
                }
                if (status / 100 != 3 || location == null) {
                    return connection;
                }
                connection.disconnect();
                target = target.resolve(new URI(location));
                if (json != null || redirects == MAX_REDIRECTS || !mayFollow(base, target)) {
                    throw failure(
                            base,
                            "redirects to %s://%s, which Isobar does not follow. If that is a sign-in page, put credentials in the cluster's profile"
                                    .formatted(target.getScheme(), target.getHost()));
                }
            } catch (IOException | URISyntaxException e) {
                throw unreachable(base, connection, e);
            }
        }
    }

    private boolean mayFollow(URI base, URI target) {
        String host = target.getHost();
        return host != null
                && ("https".equals(target.getScheme()) || base.getScheme().equals(target.getScheme()))
                && (host.equalsIgnoreCase(base.getHost()) || access.namedHosts().test(host));
    }

    private String refusal(URI target, HttpURLConnection answer) throws IOException, ClusterException {
        Optional<HttpLogin> used = access.loginFor(target);
        if (used.isPresent()) {
            return used.get().refusal(answer);
        }
        boolean negotiates =
                String.valueOf(answer.getHeaderField("WWW-Authenticate")).startsWith("Negotiate");
        return "asks for %s (%d). %s"
                .formatted(
                        negotiates ? "Kerberos credentials" : "credentials",
                        answer.getResponseCode(),
                        access.login().isPresent()
                                ? "They go only to hosts that the profile names, and over HTTPS if Storm UI uses it"
                                : "Put them in a profile for this cluster");
    }

    private HttpURLConnection send(URI target, @Nullable String json) throws IOException, ClusterException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the request was cancelled");
        }
        HttpURLConnection connection = (HttpURLConnection) target.toURL().openConnection();
        int timeout = (int) access.timeout().toMillis();
        connection.setConnectTimeout(Math.min(timeout, LONGEST_CONNECT_MILLIS));
        connection.setReadTimeout(timeout);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", "*/*");
        Optional<HttpLogin> login = access.loginFor(target);
        if (login.isPresent()) {
            connection.setRequestProperty("Authorization", login.get().header(target.getHost()));
        }
        if (connection instanceof HttpsURLConnection https) {
            sockets.ifPresent(https::setSSLSocketFactory);
        }
        if (json != null) {
            byte[] body = json.getBytes(UTF_8);
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
            // Without a fixed length, the JDK may silently send a POST twice.
            connection.setFixedLengthStreamingMode(body.length);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
        }
        return connection;
    }

    private Response read(URI base, HttpURLConnection connection) throws ClusterException {
        long deadline = System.nanoTime() + access.timeout().toNanos();
        try {
            int status = connection.getResponseCode();
            InputStream raw = status < 400 ? connection.getInputStream() : connection.getErrorStream();
            InputStream in = new Body(connection, Objects.requireNonNullElseGet(raw, InputStream::nullInputStream));
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            byte[] chunk = new byte[1 << 14];
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                body.write(chunk, 0, count);
                if (body.size() > MAX_BODY_BYTES) {
                    throw new IOException("its answer is longer than " + (MAX_BODY_BYTES >> 20) + " MB");
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new IOException("its answer did not end in time");
                }
            }
            in.close();
            return new Response(status, body.toString(UTF_8));
        } catch (IOException e) {
            throw unreachable(base, connection, e);
        }
    }

    private ClusterException unreachable(URI base, @Nullable HttpURLConnection connection, Exception cause) {
        if (connection != null) {
            connection.disconnect();
        }
        return new UnreachableException(
                "%s at %s cannot be reached: %s.".formatted(server, base, Causes.describe(cause)), cause);
    }

    /** Fails on a body that ends before its stated length, which the JDK takes for a normal end. */
    private static final class Body extends FilterInputStream {
        private long missing;

        Body(HttpURLConnection connection, InputStream in) {
            super(in);
            missing = connection.getContentLengthLong();
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("the request was cancelled");
            }
            int count = in.read(buffer, offset, length);
            if (count < 0 && missing > 0) {
                throw new IOException("its answer was cut off");
            }
            missing -= Math.max(0, count);
            return count;
        }
    }
}
