package dev.isobar.benchmarks.freshness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.isobar.cluster.logviewer.ViewerDirectory;
import dev.isobar.cluster.reading.WorkerSlot;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Stands in for Storm's log viewer, which the sandbox lacks: serves whole worker files on loopback, in the viewer's HTML. */
final class LogPageServer implements ViewerDirectory, AutoCloseable {
    private final Path logs;
    private final HttpServer server;

    LogPageServer(Path logs) throws IOException {
        this.logs = logs.toAbsolutePath().normalize();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/v1/log", this::serve);
        server.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Path file = logs.resolve(exchange.getRequestURI().getQuery().replaceAll("^file=|&.*", ""))
                    .normalize();
            if (!file.startsWith(logs) || !Files.isRegularFile(file)) {
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
                return;
            }
            byte[] page = ("<pre class=\"logContent\">" + escapeHtml4(escapeHtml4(Files.readString(file))) + "</pre>")
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, page.length);
            exchange.getResponseBody().write(page);
        }
    }

    @Override
    public Map<String, String> clusterConfig() {
        return Map.of("logviewer.port", String.valueOf(server.getAddress().getPort()));
    }

    /** Needed only to list log files, which the benchmark never does. */
    @Override
    public List<WorkerSlot> workers(String topologyId) {
        return List.of();
    }

    @Override
    public List<String> supervisorHosts() {
        return List.of();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
