package dev.isobar.components.http;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.components.format.CsvFormat;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HttpSourceTest {
    private static final Format NUMBERS = JsonFormat.of(Field.of("n", "long"));
    private static final Duration LONG_ENOUGH = Duration.ofMinutes(1);

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    private PostServer server = open(NUMBERS, LONG_ENOUGH);

    HttpSourceTest() throws IOException {}

    private static PostServer open(Format format, Duration timeout) throws IOException {
        return new PostServer(new HttpSource("127.0.0.1", 0, Given.SECRET, timeout, format), Given.SECRETS);
    }

    private void reopen(Format format, Duration timeout) throws IOException {
        server.close();
        server = open(format, timeout);
    }

    private HttpRequest.Builder request(String body) {
        return HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + server.address().getPort() + "/"))
                .header("Authorization", "Bearer " + Given.PASSWORD)
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    /** The status and the body of the answer. */
    private CompletableFuture<String> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(answer -> answer.statusCode() + " " + answer.body().strip());
    }

    private List<Source.Item> take(int count) throws Exception {
        List<Source.Item> items = new ArrayList<>();
        Await.until(() -> {
            while (items.size() < count) {
                Source.Item item = server.next().orElseThrow();
                assertThat(item).isNotInstanceOf(Source.Idle.class);
                items.add(item);
            }
        });
        return items;
    }

    /** Acks them, and returns the first value of each good one. */
    private List<Object> ack(List<Source.Item> items) {
        items.forEach(
                item -> server.acked(item instanceof Source.Good good ? good.origin() : ((Source.Bad) item).origin()));
        return items.stream()
                .filter(Source.Good.class::isInstance)
                .map(item -> ((Source.Good) item).values().get(0))
                .toList();
    }

    @Test
    void aRequestIsAnsweredOnlyOnceAllItsOwnRecordsAreAcked() throws Exception {
        CompletableFuture<String> pair = send(request("[{\"n\":1}, {\"n\":2}]"));
        List<Source.Item> first = take(2);
        CompletableFuture<String> single = send(request("{\n  \"n\": 3\n}"));

        assertThat(ack(first.subList(1, 2))).containsExactly(2L);
        assertThat(ack(take(1))).containsExactly(3L);
        assertThat(single.get()).isEqualTo("200 {\"accepted\":1,\"rejected\":[]}");
        assertThat(pair).isNotDone();

        ack(first.subList(0, 1));
        assertThat(pair.get()).isEqualTo("200 {\"accepted\":2,\"rejected\":[]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFEFF[{\"n\":1}, \"two\", {\"n\":3}]", "{\"n\":1}\r\n\r\n\"two\"\r\n{\"n\":3}\r\n"})
    void theAnswerNamesTheRejectedRecords(String body) throws Exception {
        CompletableFuture<String> answer = send(request(body));

        assertThat(ack(take(3))).containsExactly(1L, 3L);
        assertThat(answer.get())
                .isEqualTo("207 {\"accepted\":2,\"rejected\":[{\"record\":2,\"error\":\"it is not a JSON object\"}]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\": [\n{\"n\":1}\n", "[{\"n\":1}, {\"n\":", "[{\"n\":1}] [{\"n\":2}]", ""})
    void brokenJsonIsOneRejectedRecord(String body) throws Exception {
        CompletableFuture<String> answer = send(request(body));

        assertThat(ack(take(1))).isEmpty();
        assertThat(answer.get()).startsWith("422 {\"accepted\":0,\"rejected\":[{\"record\":1,");
    }

    @Test
    void theLargestBatchArrivesWholeAndInOrder() throws Exception {
        CompletableFuture<String> answer = send(request(array(PostServer.MAX_RECORDS)));

        assertThat(ack(take(PostServer.MAX_RECORDS)))
                .isEqualTo(LongStream.range(0, PostServer.MAX_RECORDS).boxed().toList());
        assertThat(answer.get()).startsWith("200");
        assertThat(send(request("[]")).get()).isEqualTo("200 {\"accepted\":0,\"rejected\":[]}");
    }

    private static String array(int count) {
        return IntStream.range(0, count).mapToObj(n -> "{\"n\": " + n + "}").collect(joining(",\n", "[", "]"));
    }

    @Test
    void aBodyInAnotherFormatIsOneMessage() throws Exception {
        reopen(CsvFormat.of(',', Field.of("a", "string"), Field.of("b", "string")), LONG_ENOUGH);
        CompletableFuture<String> answer = send(request("[1,2]"));

        assertThat(ack(take(1))).containsExactly("[1");
        assertThat(answer.get()).startsWith("200");
    }

    @Test
    void aRefusedRequestGivesNoRecord() throws Exception {
        String body = "{\"n\":1}";
        for (String header :
                List.of("", "Bearer ", "Bearer pl4nted", "Bearer " + Given.PASSWORD + "x", Given.PASSWORD)) {
            assertThat(send(request(body).setHeader("Authorization", header)).get())
                    .startsWith("401")
                    .doesNotContain("pl4nted");
        }
        assertThat(send(HttpRequest.newBuilder(request(body).build().uri())).get())
                .startsWith("401");
        assertThat(send(request(body).GET()).get()).startsWith("405");
        assertThat(send(request(body).header("Content-Encoding", "gzip")).get()).startsWith("415");
        assertThat(send(request(" ".repeat(3_000_000) + body)).get())
                .startsWith("413")
                .contains("1,000,000 bytes");
        assertThat(send(request(array(PostServer.MAX_RECORDS + 1))).get())
                .startsWith("413")
                .contains("10,000 records");

        assertThat(server.next()).containsInstanceOf(Source.Idle.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRequestPastTheLimitOfWaitingOnesIsToldToTryAgain(boolean large) throws Exception {
        int room = large ? PostServer.MAX_WAITING_BYTES / MessageDecoder.MAX_BYTES : PostServer.MAX_WAITING;
        String body = " ".repeat(large ? MessageDecoder.MAX_BYTES - 7 : 0) + "{\"n\":1}";
        List<CompletableFuture<String>> answers =
                IntStream.range(0, room).mapToObj(n -> send(request(body))).toList();
        List<Source.Item> waiting = take(room);

        assertThat(send(request(body)).get()).startsWith("429");

        ack(waiting);
        assertThat(answers).allMatch(answer -> answer.join().startsWith("200"));
        CompletableFuture<String> again = send(request(body));
        ack(take(1));
        assertThat(again.get()).startsWith("200");
    }

    @Test
    void recordsThatTheTopologyDoesNotTakeInTimeAreWithdrawn() throws Exception {
        reopen(NUMBERS, Duration.ofMillis(1));

        assertThat(send(request("{\"n\":1}")).get()).startsWith("503").contains("No record was taken");
        assertThat(server.next()).containsInstanceOf(Source.Idle.class);
    }

    @Test
    void aStopNeverConfirmsARecordThatIsUnderWay() throws Exception {
        CompletableFuture<String> answer = send(request("{\"n\":1}"));
        take(1);

        reopen(NUMBERS, LONG_ENOUGH);

        assertThat(answer.get()).startsWith("504").contains("may repeat them");
    }

    @Test
    void aRequestThatStallsLosesItsThread() throws Exception {
        CountDownLatch freed = new CountDownLatch(1);
        RequestThreads threads = new RequestThreads(1, Duration.ofMillis(200));
        threads.execute(() -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                freed.countDown();
            }
        });
        freed.await();
        threads.close();
    }

    @Test
    void itDoesNotListenWithAnEmptyTokenOrOnATakenPort() {
        Secrets blank = new Secrets(Map.of(Secrets.credentialKey("password"), " "));
        HttpSource source = new HttpSource("127.0.0.1", server.address().getPort(), Given.SECRET, LONG_ENOUGH, NUMBERS);

        assertThatThrownBy(() -> new PostServer(source, blank))
                .hasMessageContaining("token of the HTTP source is empty");
        assertThatThrownBy(() -> source.open(Given.TASK, Source.Start.CLEAN))
                .hasMessageStartingWith("The HTTP source cannot listen on 127.0.0.1, port");
    }
}
