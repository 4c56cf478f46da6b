package dev.isobar.cluster.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.isobar.components.probe.protocol.StreamNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/**
 * Serves recordings on a free loopback port, as Storm UI and as its log viewer. The cluster's config is changed to name
 * this port as the log viewer's. What has no recording gets Storm UI's answer to an unknown path.
 */
public final class ReplayServer implements AutoCloseable {
    private static final String CONFIG_PATH = "/api/v1/cluster/configuration";

    /** A request that was made, with its path and query decoded. */
    public record Request(String method, String path, Optional<String> authorization, String body) {}

    private final Map<String, Recordings.Exchange> answers = new ConcurrentHashMap<>();
    private final List<Request> requests = Collections.synchronizedList(new ArrayList<>());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final HttpServer server;
    private volatile String proxyPath = "";

    private ReplayServer(HttpServer server) {
        this.server = server;
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    /** A server with nothing to serve yet. */
    public static ReplayServer start() throws IOException {
        return new ReplayServer(HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    }

    /** The same over HTTPS. */
    public static ReplayServer start(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new ReplayServer(server);
    }

    /** A server with the running topology {@link Recordings#TRENDS}, its cluster and its log. */
    public static ReplayServer running() throws IOException {
        return start().serveRunning();
    }

    public ReplayServer serveRunning() {
        serve("running/")
                .serve("running/topology-summary.json")
                .serve("running/component-spout.json")
                .serve("actions/");
        // The page of "audit" was not recorded with the others; this one is from a run of the same topology.
        Recordings.Exchange audit = Recordings.series("recurring-errors").get(0).exchanges().stream()
                .filter(exchange -> exchange.path().endsWith("/component/audit"))
                .findFirst()
                .orElseThrow();
        serve("/api/v1/topology/" + Recordings.TRENDS + "/component/audit", 200, audit.body());
        return logs(new ViewerFiles()
                .put(Recordings.TRENDS + "/6701/worker.log", Recordings.text("logviewer/download.log")));
    }

    /** Adds the recordings whose file's name starts with the prefix, in place of any for the same requests. */
    public ReplayServer serve(String prefix) {
        Recordings.under(prefix).forEach(exchange -> answers.put(exchange.path(), exchange));
        return this;
    }

    /** Moves to a moment of a series. */
    public ReplayServer serve(Recordings.Poll poll) {
        poll.exchanges().forEach(exchange -> answers.put(exchange.path(), exchange));
        // The cluster's config was not recorded, and a topology's own report interval is not the one in effect.
        ObjectNode config = json(poll.exchanges().get(0).body()).withObjectProperty("configuration");
        config.remove("executor.metrics.frequency.secs");
        return serve(CONFIG_PATH, 200, config.toString());
    }

    public ReplayServer serve(String path, int status, String body) {
        answers.put(path, new Recordings.Exchange(path, status, body));
        return this;
    }

    /** Changes the JSON that a path serves. */
    public ReplayServer edit(String path, Consumer<ObjectNode> change) {
        ObjectNode page = json(answers.get(path).body());
        change.accept(page);
        return serve(path, 200, page.toString());
    }

    /** Moves the tuples from {@code posts} in the running topology onto the stream of bundles. */
    public ReplayServer bundlingPosts() {
        String pages = "/api/v1/topology/" + Recordings.TRENDS + "/component/";
        Consumer<JsonNode> move = row -> ((ObjectNode) row)
                .put("stream", StreamNames.bundlesOf(row.path("stream").asText()));
        return edit(pages + "posts", page -> page.path("outputStats").forEach(move))
                .edit(pages + "english", page -> page.path("inputStats").forEach(move));
    }

    /** Serves these files as the log viewer would. */
    public ReplayServer logs(ViewerFiles files) {
        Stream.of("log?", "daemonlog?", "download?", "listLogs", "search?")
                .forEach(route -> handle("/api/v1/" + route, files));
        return this;
    }

    /** Answers the requests whose path starts so with the handler, as to inject a fault. The longest prefix wins. */
    public ReplayServer handle(String pathPrefix, HttpHandler handler) {
        handlers.put(pathPrefix, handler);
        return this;
    }

    public ReplayServer stopHandling(String pathPrefix) {
        handlers.remove(pathPrefix);
        return this;
    }

    /** Serves Storm UI under a path, as a proxy does. */
    public ReplayServer behind(String path) {
        proxyPath = path;
        return this;
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String address() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:" + port() + proxyPath;
    }

    /** The requests since the last call. */
    public List<Request> takeRequests() {
        synchronized (requests) {
            List<Request> taken = List.copyOf(requests);
            requests.clear();
            return taken;
        }
    }

    /** Sends a whole answer. */
    public static void reply(HttpExchange exchange, int status, String body) throws IOException {
        reply(exchange, status, body.getBytes(UTF_8));
    }

    static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        // A new connection for each request spares the tests TCP's 40 ms delay between headers and body.
        exchange.getResponseHeaders().set("Connection", "close");
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String requested = URLDecoder.decode(exchange.getRequestURI().toString(), UTF_8);
        requests.add(new Request(
                exchange.getRequestMethod(),
                requested,
                Optional.ofNullable(exchange.getRequestHeaders().getFirst("Authorization")),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        String path = requested.startsWith(proxyPath) ? requested.substring(proxyPath.length()) : "";
        Optional<String> prefix =
                handlers.keySet().stream().filter(requested::startsWith).max(Comparator.comparingInt(String::length));
        Recordings.Exchange recorded = answers.get(path);
        if (prefix.isPresent()) {
            handlers.get(prefix.get()).handle(exchange);
        } else if (recorded == null) {
            reply(exchange, 500, Recordings.text("errors/no-such-path.txt"));
        } else if (path.equals(CONFIG_PATH)) {
            String key = server instanceof HttpsServer ? "logviewer.https.port" : "logviewer.port";
            reply(exchange, 200, json(recorded.body()).put(key, port()).toString());
        } else {
            reply(exchange, recorded.status(), recorded.body());
        }
    }

    private static ObjectNode json(String text) {
        try {
            return (ObjectNode) new ObjectMapper().readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
