package dev.isobar.components.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.service.ConsumerGroups;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Reading;
import dev.isobar.components.testing.Redis;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XReadGroupParams;
import redis.clients.jedis.resps.StreamEntry;
import redis.clients.jedis.resps.StreamGroupInfo;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RedisStreamSourceTest {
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

    private RedisStreamSource source(boolean fromBeginning) {
        RedisKey stream = new RedisKey(new RedisServer(redis.url(), Given.SECRET), "s");
        return new RedisStreamSource(
                stream, "g", fromBeginning, new EntryLayout.Flat(new WantedFields().field("n", Type.LONG)));
    }

    private static List<Object> numbers(long from, long until) {
        return LongStream.range(from, until).<Object>mapToObj(n -> n).toList();
    }

    private void add(long from, long until) {
        try (Pipeline pipeline = redis.client().pipelined()) {
            numbers(from, until).forEach(n -> pipeline.xadd("s", StreamEntryID.NEW_ENTRY, Map.of("n", n.toString())));
        }
    }

    private StreamGroupInfo group() {
        return redis.client().xinfoGroups("s").get(0);
    }

    private void awaitLag(long lag) throws Exception {
        Await.until(() -> assertThat(group().getGroupInfo()).containsEntry("lag", lag));
    }

    private List<Object> read(Source.Start start, int count) throws Exception {
        try (Reading reading = Reading.of(source(false), start)) {
            assertThat(reading.untilCaughtUp(count).losses).isEmpty();
            return reading.values();
        }
    }

    private List<StreamEntry> deliver(String consumer, int count) {
        return redis.client()
                .xreadGroup(
                        "g",
                        consumer,
                        XReadGroupParams.xReadGroupParams().count(count),
                        Map.of("s", StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY))
                .get(0)
                .getValue();
    }

    @Test
    void itGoesBackToAnyOffsetAndTheGroupFollows() throws Exception {
        add(0, 1_200);
        Source.Start savepoint;
        List<Source.Good> firstTime;
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(1_200)) {
            assertThat(reading.values()).isEqualTo(numbers(0, 1_200));
            awaitLag(1_200);
            firstTime = reading.goods;
            savepoint = reading.savedBefore(123);
            reading.commit(reading.savedBefore(777));
            awaitLag(423);
        }
        assertThat(read(Source.Start.CLEAN, 423)).isEqualTo(numbers(777, 1_200));
        try (Reading reading = Reading.of(source(true), savepoint).untilCaughtUp(1_077)) {
            assertThat(reading.goods).isEqualTo(firstTime.subList(123, 1_200));
            awaitLag(1_077);
            reading.commit(reading.saved());
            awaitLag(0);
        }
        assertThat(read(new Source.Start(Map.of(), true), 1_200)).isEqualTo(numbers(0, 1_200));
    }

    @Test
    void aStartAtTheEndHoldsAndOnlyOneTaskReads() throws Exception {
        add(0, 3);
        Source.Start saved;
        try (Reading reading = Reading.of(source(false)).untilCaughtUp(0)) {
            saved = reading.saved();
        }
        add(3, 5);
        redis.client().xadd("s", StreamEntryID.NEW_ENTRY, Map.of("n", "x"));
        assertThat(read(Source.Start.CLEAN, 2)).containsExactly(3L, 4L);
        redis.client().xgroupDestroy("s", "g");
        try (Reading reading = Reading.of(source(false), Given.task(0, 2), saved);
                Reading spare = Reading.of(source(false), Given.task(1, 2), saved)) {
            assertThat(reading.untilCaughtUp(2).values()).containsExactly(3L, 4L);
            assertThat(reading.bads).extracting(Source.Bad::reason).containsExactly("n: \"x\" is not a number");
            assertThat(spare.untilCaughtUp(0).saved().offsets()).isEmpty();
        }
    }

    @Test
    void aGroupsPendingEntriesAreReadFirstAndStillAreAfterARollback() throws Exception {
        redis.client().xgroupCreate("s", "g", new StreamEntryID(), true);
        add(0, 8);
        List<StreamEntry> first = deliver("isobar-task-0", 3);
        List<StreamEntry> second = deliver("isobar-task-1", 3);
        redis.client()
                .xack(
                        "s",
                        "g",
                        first.get(0).getID(),
                        first.get(2).getID(),
                        second.get(2).getID());
        Source.Start savepoint;
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(5)) {
            assertThat(reading.values()).containsExactly(1L, 3L, 4L, 6L, 7L);
            savepoint = reading.commit(reading.savedBefore(1));
            Await.until(() -> assertThat(group().getPending()).isEqualTo(2));
        }
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(4)) {
            assertThat(reading.values()).containsExactly(3L, 4L, 6L, 7L);
            reading.commit(reading.saved());
            awaitLag(0);
            assertThat(group().getPending()).isZero();
        }
        assertThat(read(savepoint, 4)).containsExactly(3L, 4L, 6L, 7L);
    }

    @Test
    void pendingEntriesThatWereTrimmedAreALoss() throws Exception {
        redis.client().xgroupCreate("s", "g", new StreamEntryID(), true);
        add(0, 8);
        deliver("isobar-task-0", 5);
        redis.client().xtrim("s", 5, false);
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(5)) {
            assertThat(reading.values()).isEqualTo(numbers(3, 8));
            assertThat(reading.losses)
                    .singleElement()
                    .asString()
                    .startsWith("3 entries of the Redis stream s are lost");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 101, 500, 650, 1_900, 2_000})
    void whatIsTrimmedAfterTheOffsetIsCountedWithOrWithoutAStore(int trimmed) throws Exception {
        add(0, 2_000);
        Source.Start saved;
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(2_000)) {
            saved = reading.commit(reading.savedBefore(100));
            awaitLag(1_900);
        }
        redis.client().xtrim("s", 2_000 - trimmed, false);
        int first = Math.max(100, trimmed);
        for (Source.Start start : List.of(Source.Start.CLEAN, saved)) {
            try (Reading reading = Reading.of(source(true), start).untilCaughtUp(2_000 - first)) {
                assertThat(reading.values()).isEqualTo(numbers(first, 2_000));
                assertThat(reading.losses.stream()
                                .mapToInt(loss -> Integer.parseInt(loss.replaceAll(",| .*", "")))
                                .sum())
                        .isEqualTo(first - 100);
            }
        }
    }

    @Test
    void aStreamThatIsMadeAgainIsReported() throws Exception {
        redis.client().xadd("s", new StreamEntryID(1, 0), Map.of("n", "0"));
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(1)) {
            redis.client().del("s");
            reading.until(() -> !reading.losses.isEmpty());
            add(1, 3);
            assertThat(reading.untilCaughtUp(3).values()).isEqualTo(numbers(0, 3));
            assertThat(reading.losses).singleElement().asString().contains("deleted and made again");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"5-1048576", "1700000000000000000-0", "18446744073709551615-0"})
    void anIdThatDoesNotFitIsRefused(String id) throws Exception {
        redis.client().sendCommand(Protocol.Command.XADD, "s", id, "n", "1");
        try (Reading reading = Reading.of(source(true))) {
            assertThat(reading.until(() -> !reading.outages.isEmpty()).outages.get(0))
                    .contains("too large to be a position", "XADD s *");
            assertThat(reading.goods).isEmpty();
        }
    }

    @Test
    void anOutageIsReportedAndRepeatsNothing() throws Exception {
        add(0, 1);
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(1)) {
            redis.stop();
            reading.commit(reading.until(() -> !reading.outages.isEmpty()).saved());
            redis.start();
            add(1, 2);
            assertThat(reading.untilCaughtUp(2).values()).containsExactly(0L, 1L);
            assertThat(reading.outages).hasSize(1);
            awaitLag(1);
        }
    }

    @Test
    void eachTrialReadsAllUnderAGroupOfItsOwn() throws Exception {
        redis.client().xgroupCreate("s", "g", new StreamEntryID(), true);
        add(0, 1);
        for (int run = 1; run <= 2; run++) {
            try (Reading reading = Reading.of(source(true), Given.trial(run), Source.Start.CLEAN)) {
                assertThat(reading.untilCaughtUp(1).values()).containsExactly(0L);
                reading.commit(reading.saved());
            }
        }
        assertThat(redis.client().xinfoGroups("s"))
                .extracting(StreamGroupInfo::getName)
                .containsExactly("g", ConsumerGroups.of("g", Given.trial(2)));
        assertThat(read(Source.Start.CLEAN, 1)).containsExactly(0L);
    }

    @Test
    void lagCountsTheEntriesFromTheAckedOneToTheEnd() throws Exception {
        add(0, 1_200);
        try (Reading reading = Reading.of(source(true)).untilCaughtUp(1_200)) {
            Await.until(() -> assertThat(reading.lag(reading.savedBefore(777))).isEqualTo(Map.of("s", 423L)));
            Await.until(() -> assertThat(reading.lag(reading.saved())).isEqualTo(Map.of("s", 0L)));

            add(1_200, 6_200);
            Await.until(() -> assertThat(reading.lag(reading.saved())).isEqualTo(Map.of("s", 5_000L)));
        }
    }
}
