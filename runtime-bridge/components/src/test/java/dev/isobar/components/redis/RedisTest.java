package dev.isobar.components.redis;

import static dev.isobar.components.testing.Given.lookUp;
import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.components.file.FoundColumn;
import dev.isobar.components.file.ValueType;
import dev.isobar.components.file.WantedFields;
import dev.isobar.components.lookup.CachedLookup;
import dev.isobar.components.service.Groups;
import dev.isobar.components.service.Receiver;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Redis;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XReadGroupParams;
import redis.clients.jedis.resps.StreamGroupInfo;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RedisTest {
    @AutoClose
    private Redis redis;

    @BeforeAll
    void start() throws Exception {
        redis = new Redis();
    }

    @BeforeEach
    void empty() {
        redis.client().flushAll();
    }

    private RedisKey key(String template) {
        return new RedisKey(new RedisServer(redis.url(), Given.SECRET), template);
    }

    private RedisStreamSource source() {
        return new RedisStreamSource(key("s"), "g", true, new WantedFields().field("n", ValueType.LONG));
    }

    private void add(Object... numbers) {
        Stream.of(numbers).forEach(n -> redis.client().xadd("s", StreamEntryID.NEW_ENTRY, Map.of("n", n.toString())));
    }

    private void awaitPending(long count) throws Exception {
        Await.until(
                () -> assertThat(redis.client().xpending("s", "g").getTotal()).isEqualTo(count));
    }

    @Test
    void whatIsNotAckedComesAgainAfterARestart() throws Exception {
        add(1, 2, "x");
        try (Source.Records records = source().open(Given.TASK)) {
            List<Source.Item> items = Await.items(records, 3);
            assertThat(((Source.Bad) items.get(2)).reason()).isEqualTo("n: \"x\" is not a number");
            records.done(((Source.Good) items.get(0)).origin());
            records.done(((Source.Bad) items.get(2)).origin());
            awaitPending(1);
        }
        add(4);
        try (Source.Records records = source().open(Given.TASK)) {
            assertThat(Await.values(records, 2)).containsExactly(2L, 4L);
        }
    }

    @Test
    void whatAnotherConsumerAbandonedIsTakenOverButNotWhatASiblingHolds() throws Exception {
        redis.client().xgroupCreate("s", "g", new StreamEntryID(), true);
        add(1, 2);
        for (String consumer : List.of("isobar-task-1", "isobar-task-2")) {
            redis.client()
                    .xreadGroup(
                            "g",
                            consumer,
                            XReadGroupParams.xReadGroupParams().count(1),
                            Map.of("s", StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY));
        }
        try (Source.Records records =
                Receiver.start(new StreamConsumer(source(), Given.task(0, 2), Duration.ofMillis(1)), Given.TASK)) {
            assertThat(Await.values(records, 1)).containsExactly(2L);
            add(3);
            assertThat(Await.values(records, 1)).containsExactly(3L);
        }
    }

    @Test
    void anOutageIsReportedOnceAndRepeatsNothing() throws Exception {
        add(1);
        try (Source.Records records = source().open(Given.TASK)) {
            Source.Good first = (Source.Good) Await.items(records, 1).get(0);
            redis.stop();
            assertThat(Await.items(records, 1).get(0)).isInstanceOf(Source.Outage.class);
            records.done(first.origin());
            Thread.sleep(1_000);
            redis.start();
            add(2);
            assertThat(Await.values(records, 1)).containsExactly(2L);
            awaitPending(1);
        }
    }

    @Test
    void eachTrialReadsAllUnderAGroupOfItsOwn() throws Exception {
        redis.client().xgroupCreate("s", "g", new StreamEntryID(), true);
        add(1);
        for (int run = 1; run <= 2; run++) {
            try (Source.Records records = source().open(Given.trial(run))) {
                assertThat(Await.values(records, 1)).containsExactly(1L);
            }
        }
        assertThat(redis.client().xinfoGroups("s"))
                .extracting(StreamGroupInfo::getName)
                .containsExactly("g", Groups.of("g", Given.trial(2)));
        try (Source.Records records = source().open(Given.TASK)) {
            assertThat(Await.values(records, 1)).containsExactly(1L);
        }
    }

    @Test
    void theSinkWritesEachFormAndRefusesOnlyAKeyOfAnotherType() throws Exception {
        redis.client().set("h:taken", "text");
        assertThat(write(
                        new RedisSink(key("h:{k}"), RedisSink.Form.HASH, 3_600_000),
                        row("k n", "$1", 1L),
                        row("k n", "taken", 2L),
                        row("k n", "$1", null)))
                .extracting(Sink.Refusal::row)
                .containsExactly(1);
        assertThat(redis.client().hgetAll("h:$1")).isEqualTo(Map.of("k", "$1"));
        assertThat(redis.client().ttl("h:$1")).isPositive();
        assertThat(redis.client().ttl("h:taken"))
                .as("the expiry of a key that is not the sink's")
                .isEqualTo(-1);

        write(new RedisSink(key("j:{k}"), RedisSink.Form.JSON, 0), row("k n", "a", 1L));
        assertThat(redis.client().get("j:a")).isEqualTo("{\"k\":\"a\",\"n\":1}");
        write(new RedisSink(key("s"), RedisSink.Form.STREAM, 0), row("n", 1L), row("n", 1L));
        assertThat(redis.client().xlen("s")).isEqualTo(2);
        assertThat(key("s").findColumns(Given.SECRETS)).containsExactly(new FoundColumn("n", ValueType.LONG, false));
    }

    @Test
    void aLookupReadsAHashJsonOrPlainText() throws Exception {
        redis.client().hset("ad:1", "campaign", "10");
        redis.client().set("ad:2", "{\"campaign\": 20}");
        redis.client().set("ad:3", "30");
        CachedLookup lookup = new CachedLookup(
                List.of("id"),
                List.of("id"),
                new RedisDirectory(key("ad:{id}")),
                new WantedFields().optionalField("campaign", ValueType.LONG));
        lookup.open(Given.TASK);
        for (long id = 1; id <= 4; id++) {
            assertThat(lookUp(lookup, row("id", id))).containsExactly(id, id == 4 ? null : id * 10);
        }
        lookup.close();
    }

    @Test
    void aTestSaysWhatIsWrong() throws Exception {
        add(1);
        assertThat(key("s").test(Given.SECRETS)).isEqualTo("Connected to Redis. s is a stream.");
        assertThatThrownBy(() -> new RedisKey(new RedisServer(redis.url(), ""), "s").test(Given.SECRETS))
                .hasMessageContaining("NOAUTH");
        assertThatThrownBy(() -> new RedisKey(new RedisServer("127.0.0.1", ""), "s").test(Given.SECRETS))
                .hasMessageContaining("redis://host:6379/0");
    }
}
