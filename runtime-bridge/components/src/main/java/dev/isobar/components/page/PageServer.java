package dev.isobar.components.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serves the page's three files, which are the same for every page, and pushes the {@link PageContent} to each browser
 * that has the token, from a thread for that browser.
 */
final class PageServer implements AutoCloseable {
    private static final int MAX_BROWSERS = 32;
    private static final long PUSH_MILLIS = 250;
    private static final int PUSHES_PER_HEARTBEAT = 8;
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+]");
    private static final Map<String, String> FILES = Map.of("/", "html", "/page.css", "css", "/page.js", "js");

    private final HttpServer server;
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, 2 * MAX_BROWSERS, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
    private final Deque<Thread> browsers = new ArrayDeque<>();
    private final PageAccess access;
    private final PageContent content;
    private final Set<String> hostNames = new HashSet<>(Set.of("localhost"));
    private final URI address;

    PageServer(InetSocketAddress address, List<String> moreNames, PageAccess access, PageContent content)
            throws IOException {
        this.access = access;
        this.content = content;
        InetAddress own = address.getAddress();
        String host = own.isAnyLocalAddress() ? InetAddress.getLocalHost().getHostName() : address.getHostString();
        Stream.concat(Stream.of(host), moreNames.stream())
                .forEach(name -> hostNames.add(name.toLowerCase(Locale.ROOT)));
        this.address =
                URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort() + "/");
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    /** Without a token, so it can be logged. */
    URI address() {
        return address;
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Cache-Control", "no-store");
            String path = exchange.getRequestURI().getPath();
            String ending = FILES.get(path);
            if (!isOwnName(exchange.getRequestHeaders().getFirst("Host"))) {
                String advice = "This page does not go by that name. Add it to the sink's host names.";
                send(exchange, 403, "plain", advice.getBytes(UTF_8));
            } else if (!exchange.getRequestMethod().equals("GET")) {
                exchange.sendResponseHeaders(405, -1);
            } else if (path.equals("/events")) {
                Optional<String> refusal = refusal(exchange);
                if (refusal.isPresent()) {
                    send(exchange, 403, "plain", refusal.get().getBytes(UTF_8));
                } else {
                    push(exchange);
                }
            } else if (ending == null) {
                exchange.sendResponseHeaders(404, -1);
            } else {
                try (InputStream file = requireNonNull(PageServer.class.getResourceAsStream("page." + ending))) {
                    send(exchange, 200, ending.equals("js") ? "javascript" : ending, file.readAllBytes());
                }
            }
        }
    }

    private Optional<String> refusal(HttpExchange exchange) {
        return access.refusal(address.getPort(), exchange.getRequestHeaders().getFirst(PageAccess.HEADER));
    }

    /** Guards against DNS rebinding, where a site points its own name at this address so that its scripts can read the page. */
    private boolean isOwnName(@Nullable String header) {
        String host = String.valueOf(header).toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "");
        return hostNames.contains(host) || ADDRESS.matcher(host).matches();
    }

    private static void send(HttpExchange exchange, int status, String textType, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/" + textType + "; charset=utf-8");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    private void push(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        admit();
        try {
            long sent = -1;
            for (long turn = 0; refusal(exchange).isEmpty(); turn++) {
                long total = content.total();
                if (total != sent || turn % PUSHES_PER_HEARTBEAT == 0) {
                    String event = total == sent ? ":\n\n" : "data: " + content.json() + "\n\n";
                    exchange.getResponseBody().write(event.getBytes(UTF_8));
                    exchange.getResponseBody().flush();
                    sent = total;
                }
                Thread.sleep(PUSH_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            leave();
        }
    }

    /** At the limit, drops the oldest connection, so that stuck browsers cannot lock others out. A live browser reconnects. */
    private synchronized void admit() {
        browsers.add(Thread.currentThread());
        if (browsers.size() > MAX_BROWSERS) {
            browsers.remove().interrupt();
        }
    }

    private synchronized void leave() {
        browsers.remove(Thread.currentThread());
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
