package dev.isobar.components.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.JsonRows;
import dev.isobar.components.format.Message;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Programs;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A headless Chromium with one page, driven over the DevTools protocol. */
public final class Chromium implements AutoCloseable {
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    private final Process process;
    private WebSocket socket;

    public Chromium(Path folder, URI page) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Programs.find("chromium").toString(), "--user-data-dir=" + folder, page.toString()));
        command.addAll(List.of(
                "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --remote-debugging-port=0 --window-size=1280,800"
                        .split(" ")));
        command.add("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (Programs.isRoot()) {
            command.add("--no-sandbox");
        }
        process = Programs.start(folder, command);
        try {
            Await.until(() -> connect(
                    Files.readAllLines(folder.resolve("DevToolsActivePort")).get(0)));
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private void connect(String port) throws Exception {
        HttpClient client = HttpClient.newHttpClient();
        String targets = client.send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/json/list"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
        Matcher target = Pattern.compile("\"url\": \"http://127.0.0.1:.*\",\\s*\"webSocketDebuggerUrl\": \"(.*)\"")
                .matcher(targets);
        assertThat(target.find()).as(targets).isTrue();
        StringBuilder answer = new StringBuilder();
        socket = client.newWebSocketBuilder()
                .buildAsync(URI.create(target.group(1)), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
                        answer.append(text);
                        if (last) {
                            answers.add(answer.toString());
                            answer.setLength(0);
                        }
                        return WebSocket.Listener.super.onText(from, text, last);
                    }
                })
                .get();
    }

    /** The text of each element that a selector finds. */
    public List<String> texts(String selector) throws Exception {
        return List.of(evaluate("[...document.querySelectorAll('" + selector + "')].map(e => e.textContent).join('|')")
                .split("\\|"));
    }

    private String evaluate(String script) throws Exception {
        socket.sendText(
                        "{\"id\":1,\"method\":\"Runtime.evaluate\",\"params\":"
                                + JsonRows.text(Given.row("expression", script)) + "}",
                        true)
                .get();
        return Message.ofJson(answers.take()).text("result.result.value").orElse("");
    }

    /** Goes to another fragment of the page, and loads it again. */
    public void reloadAt(String fragment) throws Exception {
        evaluate("location.hash = '" + fragment + "'; location.reload(); ''");
    }

    /** The page as a PNG file. */
    public byte[] picture() throws Exception {
        socket.sendText("{\"id\":1,\"method\":\"Page.captureScreenshot\"}", true)
                .get();
        return Base64.getDecoder()
                .decode(Message.ofJson(answers.take()).text("result.data").orElseThrow());
    }

    @Override
    public void close() {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
