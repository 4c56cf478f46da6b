package dev.isobar.app.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.components.testing.Kdc;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSCredential;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;

/**
 * Demands SPNEGO in front of another server, as {@code HTTP/127.0.0.1}, and lets only ann and bob through. It refuses
 * with the statuses of Hadoop's filter and of Storm UI.
 */
final class SpnegoGate implements AutoCloseable {
    /** Each request that was let through, as its user and its path. */
    final List<String> admitted = new CopyOnWriteArrayList<>();

    private final HttpServer server;
    private final Subject service = new Subject();
    private final String behind;

    SpnegoGate(Path keytab, ReplayServer behind) throws IOException {
        this.behind = behind.address();
        KerberosPrincipal name = new KerberosPrincipal("HTTP/127.0.0.1@" + Kdc.REALM);
        service.getPrincipals().add(name);
        service.getPrivateCredentials().add(KeyTab.getInstance(name, keytab.toFile()));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String header = exchange.getRequestHeaders().getFirst("Authorization");
        if (header == null) {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Negotiate");
            ReplayServer.reply(exchange, 401, "Authentication required");
            return;
        }
        try {
            byte[] token = Base64.getDecoder().decode(header.substring("Negotiate ".length()));
            String user = Subject.doAs(service, (PrivilegedExceptionAction<String>) () -> accept(token));
            if (user.matches("(ann|bob)@.*")) {
                admitted.add(user + " " + exchange.getRequestURI().getPath());
                relay(exchange);
            } else {
                ReplayServer.reply(exchange, 403, "{\"errorMessage\": \"user is not authorized\"}");
            }
        } catch (PrivilegedActionException e) {
            ReplayServer.reply(exchange, 403, e.getException().toString());
        }
    }

    private static String accept(byte[] token) throws GSSException {
        GSSContext context = GSSManager.getInstance().createContext((GSSCredential) null);
        context.acceptSecContext(token, 0, token.length);
        return (context.getCredDelegState() ? "a delegated ticket of " : "") + context.getSrcName();
    }

    private void relay(HttpExchange exchange) throws IOException {
        HttpURLConnection real = (HttpURLConnection)
                URI.create(behind + exchange.getRequestURI()).toURL().openConnection();
        int status = real.getResponseCode();
        try (var body = status < 400 ? real.getInputStream() : real.getErrorStream()) {
            ReplayServer.reply(
                    exchange, status, body == null ? "" : new String(body.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
