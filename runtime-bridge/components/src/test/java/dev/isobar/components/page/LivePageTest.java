package dev.isobar.components.page;

import static dev.isobar.components.testing.Given.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Notes;
import dev.isobar.api.PageKey;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.components.testing.Await;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LivePageTest {
    private static final String KEY = "the key, é+%";

    private final Secrets secrets = new Secrets(Map.of(Secrets.credentialKey(PageKey.SECRET), KEY));

    @TempDir
    Path folder;

    private Sink.Writer open(LivePage page) throws IOException {
        Notes notes = new Notes(Files.createDirectories(folder.resolve("logs/6700")));
        return page.open(new Task("run", "page", 0, 1, secrets, true, Optional.of(notes)));
    }

    private URI link() throws IOException {
        return new PageKey(KEY)
                .link(
                        "page",
                        URI.create(Notes.newest(folder.resolve("logs"), "page").orElseThrow()));
    }

    private Socket get(String path, String host) throws IOException {
        return get(path, host, link().getFragment());
    }

    private Socket get(String path, String host, String token) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(1_024);
        socket.connect(new InetSocketAddress(link().getHost(), link().getPort()));
        socket.getOutputStream()
                .write(("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nPage-Token: " + token
                                + "\r\nConnection: close\r\n\r\n")
                        .getBytes(UTF_8));
        return socket;
    }

    private String firstLine(String path, String host, String start) throws IOException {
        try (Socket socket = get(path, host)) {
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                    .lines()
                    .filter(line -> line.startsWith(start))
                    .findFirst()
                    .orElseThrow();
        }
    }

    @Test
    void aBrowserWithTheTokenShowsTheLatestRowsAsTextAndFindsTheNextRun() throws Exception {
        String fields = "tag count minute";
        LivePage page = new LivePage("Trends", List.of(fields.split(" ")))
                .keyedBy(List.of("tag"))
                .charting("count")
                .onlyTheLatest("minute");
        Sink.Writer first = open(page);
        try (first;
                Chromium browser = new Chromium(Files.createDirectory(folder.resolve("browser")), link())) {
            first.write(List.of(
                    row(fields, "old", 9L, 1L),
                    row(fields, "rain", 1L, 2L),
                    row(fields, "<b>sun</b>", 2L, 2L),
                    row(fields, "late", 9L, 1L)));
            Await.until(
                    () -> assertThat(browser.texts("td")).containsExactly("<b>sun</b>", "2", "2", "rain", "1", "2"));
            first.write(List.of(row(fields, "rain", 3L, 2L)));
            Await.until(() -> assertThat(browser.texts(".bars span")).containsExactly("rain", "3", "<b>sun</b>", "2"));
            assertThat(browser.texts("h1, #state, #total")).containsExactly("Trends", "Live", "5");

            first.close();
            Await.until(() -> assertThat(browser.texts("#state")).containsExactly("Not connected"));
            try (Sink.Writer second = open(page)) {
                second.write(List.of(row(fields, List.of("snow"), new BigDecimal("12345678901234567.50"), 1L)));
                Await.until(() ->
                        assertThat(browser.texts("td")).containsExactly("[\"snow\"]", "12345678901234567.50", "1"));
                assertThat(browser.texts(".bars .number")).containsExactly("12345678901234567.50");

                browser.reloadAt("");
                Await.until(() -> assertThat(browser.texts("#state")).containsExactly("Locked"));
                assertThat(browser.texts("body").toString())
                        .contains("does not have the page's token")
                        .doesNotContain("snow", "Trends");
                browser.reloadAt(KEY.replace("%", "%25"));
                Await.until(() -> assertThat(browser.texts("h1, #state")).containsExactly("Trends", "Live"));
            }
        }
    }

    private String answer(String path, String token) throws IOException {
        try (Socket socket = get(path, "localhost", token)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void withoutItsOwnTokenNoAddressGivesAnythingOfThePage() throws Exception {
        try (Sink.Writer writer = open(new LivePage("Salaries", List.of("name")))) {
            writer.write(List.of(row("name", "Grace")));
            String ofAnotherCard = new PageKey(KEY).link("other", link()).getFragment();
            String ofAnotherKey = new PageKey("another").link("page", link()).getFragment();

            for (String token : List.of("", "%", ofAnotherCard, ofAnotherKey)) {
                assertThat(answer("/events", token)).startsWith("HTTP/1.1 403").doesNotContain("Salaries", "Grace");
            }
            assertThat(answer("/", "") + answer("/page.js", "")).doesNotContain("Salaries", "Grace");
            assertThat(Notes.newest(folder.resolve("logs"), "page")).contains("http://" + link().getAuthority() + "/");
        }
    }

    @Test
    void aNewKeyEndsTheStreamOfAnOldLinkAndNoKeyLocksThePage() throws Exception {
        try (Sink.Writer unused = open(new LivePage("", List.of("n")));
                Socket browser = get("/events", "localhost")) {
            BufferedReader events = new BufferedReader(new InputStreamReader(browser.getInputStream(), UTF_8));
            assertThat(events.readLine()).contains("200");

            secrets.renew(Map.of(Secrets.credentialKey(PageKey.SECRET), "another"));
            assertThat(events.lines()).endsWith("0", "");
            assertThat(answer("/events", link().getFragment())).contains("does not have the page's token");

            secrets.renew(Map.of());
            assertThat(answer("/events", "")).contains("403", "Set ISOBAR_SECRET_LIVE_PAGE_KEY");
        }
    }

    @Test
    void itListensOnLoopbackAndAnswersOnlyToItsOwnNames() throws Exception {
        try (Sink.Writer unused = open(new LivePage("", List.of("n")).hostNames(List.of("Wall.example")))) {
            assertThat(link()).hasHost("127.0.0.1");
            assertThat(firstLine("/", "localhost:1", "HTTP")).contains("200");
            assertThat(firstLine("/", "wall.example", "HTTP")).contains("200");
            assertThat(firstLine("/events", "localhost.example", "HTTP")).contains("403");
            assertThat(firstLine("/PageServer.class", "localhost", "HTTP")).contains("404");
        }
    }

    @Test
    void browsersThatReadNothingHoldUpNeitherTheSinkNorAnother() throws Exception {
        List<String> fields = IntStream.range(0, 100).mapToObj(i -> "f" + i).toList();
        List<Row> wide = Collections.nCopies(100, new Row(fields, Collections.nCopies(100, "x".repeat(300))));
        List<Socket> stuck = new ArrayList<>();
        try (Sink.Writer writer = open(new LivePage("", fields))) {
            while (stuck.size() < 40) {
                stuck.add(get("/events", "localhost"));
            }
            // Each update is 3 MB, so the sockets' buffers are soon full.
            for (int i = 0; i < 5; i++) {
                writer.write(wide);
                assertThat(firstLine("/events", "localhost", "data:")).contains("\"total\":" + 100 * (i + 1) + ",");
            }
        } finally {
            for (Socket socket : stuck) {
                socket.close();
            }
        }
    }
}
