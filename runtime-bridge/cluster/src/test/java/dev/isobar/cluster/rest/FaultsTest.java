package dev.isobar.cluster.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.replay.ReplayServer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
    private ReplayServer ui;
    private RestCluster cluster;

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.start().serve("running/topology-summary.json");
        cluster = RestCluster.at(ui.address());
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    private void failsSaying(String reason, HttpHandler fault) {
        ui.handle("/", fault);
        assertThatThrownBy(cluster::topologies)
                .isInstanceOf(ClusterException.class)
                .hasMessageContainingAll(ui.address(), reason);
    }

    private void beImpatient() {
        cluster = new RestCluster(
                URI.create(ui.address()),
                new HttpAccess(
                        Optional.empty(), host -> false, false, Optional.empty(), HostMap.NONE, Duration.ofSeconds(1)),
                InstantSource.system());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            401 | no                       | asks for credentials (401)
            502 | <html>Bad gateway</html> | status 502
            200 | <html>Sign in</html>     | web page in place of JSON
            200 | {"topologies": [{"id"    | garbled JSON
            200 | {"status": "ok"}         | no "topologies"
            """)
    void saysWhatIsWrongWithAnAnswer(int status, String body, String reason) {
        failsSaying(reason, exchange -> ReplayServer.reply(exchange, status, body));
    }

    @Test
    void refusesAnAnswerThatIsCutOff() {
        failsSaying("cut off", exchange -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().write("{\"topologies\": []}".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            throw new IOException("drops the connection");
        });
    }

    @Test
    void refusesAnEndlessAnswer() {
        failsSaying("longer than 48 MB", exchange -> sendForEver(exchange, 1 << 16, Duration.ZERO));
    }

    @Test
    void givesUpOnAnAnswerThatTrickles() {
        beImpatient();
        failsSaying("in time", exchange -> sendForEver(exchange, 1, Duration.ofMillis(20)));
    }

    @Test
    void givesUpOnSilence() {
        beImpatient();
        failsSaying("did not answer in time", exchange -> {});
    }

    @Test
    void givesUpOnALoopOfRedirects() {
        failsSaying("redirects", exchange -> {
            exchange.getResponseHeaders().set("Location", "/again");
            ReplayServer.reply(exchange, 302, "");
        });
    }

    @Test
    void namesADeadServer() {
        ui.close();
        assertThatThrownBy(cluster::topologies)
                .isInstanceOf(UnreachableException.class)
                .hasMessageContainingAll(ui.address(), "refused");
    }

    @Test
    void takesAnAddressAsItIsTypedOrCopied() {
        assertThat(Http.address(" storm:8080 ")).hasToString("http://storm:8080");
        assertThat(Http.address("https://gw/storm/topology.html?id=a")).hasToString("https://gw/storm");
        assertThatThrownBy(() -> Http.address("ftp://storm")).hasMessageContaining("not an address");
        assertThatThrownBy(() -> Http.address("http://me:hunter2@storm")).hasMessageNotContaining("hunter2");
    }

    @Test
    void thePollerKeepsTheLastAnswerBacksOffAndRecovers() throws Exception {
        BlockingQueue<Poller.Update<List<TopologySummary>>> updates = new LinkedBlockingQueue<>();
        Duration interval = Duration.ofMillis(20);
        try (Poller<List<TopologySummary>> poller = Poller.start(cluster::topologies, interval, updates::add)) {
            List<TopologySummary> good = updates.take().value().orElseThrow();
            ui.handle("/", exchange -> ReplayServer.reply(exchange, 500, ""));
            Poller.Update<List<TopologySummary>> update;
            do {
                update = updates.take();
            } while (update.next().compareTo(interval.multipliedBy(8)) < 0);
            assertThat(update.value()).hasValue(good);
            assertThat(update.failure().orElseThrow()).hasMessageContaining("500");

            ui.stopHandling("/");
            do {
                update = updates.take();
            } while (update.failure().isPresent());
            assertThat(update.next()).isEqualTo(interval);

            poller.pause();
            updates.clear();
            Thread.sleep(interval.multipliedBy(20).toMillis());
            assertThat(updates).as("only a poll that was under way").hasSizeLessThanOrEqualTo(1);
            poller.resume();
            updates.take();
            assertThat(updates.take().value()).hasValue(good);
        }
    }

    private static void sendForEver(HttpExchange exchange, int bytes, Duration pause) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        while (!Thread.currentThread().isInterrupted()) {
            exchange.getResponseBody().write(new byte[bytes]);
            exchange.getResponseBody().flush();
            java.util.concurrent.locks.LockSupport.parkNanos(pause.toNanos());
        }
    }
}
