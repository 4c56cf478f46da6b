package dev.isobar.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.components.testing.Programs;
import dev.isobar.components.testing.WebServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Runs {@code isobar watch}, and keeps what it says: the verdicts in its metrics, and the notices to the webhook "ops". */
final class OnCallDesk implements AutoCloseable {
    private static final Pattern VERDICT = Pattern.compile(
            "isobar_topology_verdict_info\\{.*topology=\"(.*)\",state=\"(.*)\",cause=\"(.*)\",component=\"(.*)\"");

    /** A topology's verdict, in a scrape that began at that time. */
    record Scraped(Instant at, String topology, String state, String cause, String component) {}

    private final Queue<Scraped> verdicts = new ConcurrentLinkedQueue<>();
    private final Queue<JsonNode> notices = new ConcurrentLinkedQueue<>();
    private final ScheduledExecutorService scraper = Executors.newSingleThreadScheduledExecutor();
    private final HttpClient http = HttpClient.newHttpClient();
    private final int metricsPort = Programs.freePort();
    private final WebServer webhook = new WebServer(exchange -> {
        notices.add(new ObjectMapper().readTree(exchange.getRequestBody()));
        WebServer.answer(exchange, 200);
    });
    private final Process watch;

    OnCallDesk(Path folder, Map<String, String> variables) throws IOException {
        Map<String, String> all = new HashMap<>(variables);
        all.put("ISOBAR_WEBHOOK_OPS", webhook.url());
        watch = WatchProcess.start(folder, metricsPort, all);
        var unused = scraper.scheduleWithFixedDelay(this::scrape, 0, 500, TimeUnit.MILLISECONDS);
    }

    /** Oldest first. */
    List<Scraped> verdicts(String topology) {
        return verdicts.stream().filter(one -> one.topology().equals(topology)).toList();
    }

    /** Each verdict whose cause differs from its topology's last, oldest first. */
    List<Scraped> changes() {
        Map<String, String> causes = new HashMap<>();
        List<Scraped> changes = new ArrayList<>();
        for (Scraped verdict : verdicts) {
            if (!verdict.cause().equals(causes.put(verdict.topology(), verdict.cause()))) {
                changes.add(verdict);
            }
        }
        return changes;
    }

    List<JsonNode> notices() {
        return List.copyOf(notices);
    }

    @Override
    public void close() throws InterruptedException {
        scraper.shutdownNow();
        watch.destroyForcibly().waitFor();
        webhook.close();
    }

    private void scrape() {
        Instant at = Instant.now();
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + metricsPort + "/metrics"))
                .build();
        try {
            VERDICT.matcher(http.send(request, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .results()
                    .forEach(found -> verdicts.add(
                            new Scraped(at, found.group(1), found.group(2), found.group(3), found.group(4))));
        } catch (IOException notListeningYet) {
            // The next scrape tries again.
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }
}
