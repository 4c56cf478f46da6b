package dev.isobar.components.redis;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.SinkContract.open;
import static dev.isobar.components.testing.SinkContract.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.api.Sink.TransactionalWriter;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.redis.RedisSink.Form;
import dev.isobar.components.service.WrittenRows;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Redis;
import dev.isobar.components.testing.SinkContract;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RedisSinkTest {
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

    private RedisSink sink(String template, Form form) {
        return new RedisSink(
                new RedisKey(new RedisServer(redis.url(), Given.SECRET), template),
                form,
                3_600_000,
                form == Form.STRING ? JsonFormat.of(Field.of("n", "long")) : null);
    }

    private SinkContract stream() {
        return new SinkContract(
                sink("s", Form.STREAM),
                () -> redis.client().xrange("s", "-", "+").stream()
                        .map(entry -> Long.valueOf(entry.getFields().get("n")))
                        .toList());
    }

    @Test
    void itCommitsUnderTheLastClaimAndFencesEarlierOnes() throws Exception {
        stream().commitsUnderTheLastClaimAndFencesEarlierOnes();
    }

    @Test
    void racingClaimsAllLearnWhatWasCommitted() throws Exception {
        stream().racingClaimsAllLearnWhatWasCommitted();
    }

    @Test
    void aClaimsAnswerOutlivesARestart() throws Exception {
        stream().aClaimsAnswerOutlivesARestart(redis::stop, redis::start);
    }

    @ParameterizedTest
    @EnumSource
    void aBatchWithAKeyOfAnotherTypeCommitsNothing(Form form) throws Exception {
        redis.client().rpush("taken?", "x");
        Row good = row("k n", "free", 1L);
        try (TransactionalWriter writer = open(sink("{k}", form))) {
            writer.claim("a");
            assertThat(writer.commit(1, List.of(good, row("k n", "taken?", 2L))))
                    .extracting(Refusal::row)
                    .containsExactly(1);
            assertThat(writer.commit(1, List.of(good, row("k n", "free\ud83d", 3L))))
                    .extracting(Refusal::row)
                    .containsExactly(1);
            assertThat(writer.commit(1, List.of(good, row("k n", "isobar:commits", 2L))))
                    .extracting(Refusal::row)
                    .containsExactly(1);
            assertThat(redis.client().exists("free")).isFalse();
            assertThat(writer.claim("a")).isZero();

            assertThat(writer.commit(1, List.of(good))).isEmpty();
            assertThat(writer.claim("a")).isEqualTo(1);
        }
        assertThat(redis.client().ttl("free")).isPositive();
        assertThat(redis.client().ttl("taken?")).isEqualTo(-1);
        assertThat(redis.client().ttl("isobar:commits")).isEqualTo(-1);
    }

    @Test
    void aStreamRefusesARowWithNoValue() throws Exception {
        assertThat(Given.write(sink("s", Form.STREAM), row("a b", 1L, null), row("a b", null, null)))
                .extracting(Refusal::row)
                .containsExactly(1);
        assertThat(redis.client().xlen("s")).isEqualTo(1);
    }

    @Test
    void aUserWhoLacksOneRightWritesNothing() throws Exception {
        redis.client().aclSetUser("clerk", "on", ">p", "~*", "+@all", "-pexpire");
        RedisKey key = new RedisKey(new RedisServer(redis.url().replace("//", "//clerk@"), "p"), "s");
        try (TransactionalWriter writer = open(new RedisSink(key, Form.STREAM, 1_000_000))) {
            writer.claim("a");
            assertThatThrownBy(() -> writer.commit(1, rows(1, 2)))
                    .hasMessageContainingAll("may not run PEXPIRE", "The user needs");
        }
        assertThat(redis.client().exists("s")).isFalse();
    }

    @Test
    void namesThatNobodyHasUsedForMonthsAreDropped() throws Exception {
        redis.client().hset("isobar:commits", Map.of("old", usedAgo(100), "recent", usedAgo(60)));
        try (TransactionalWriter writer = open(sink("s", Form.STREAM))) {
            writer.claim("new");
        }
        assertThat(redis.client().hkeys("isobar:commits")).containsExactlyInAnyOrder("recent", "new");
    }

    private static String usedAgo(int days) {
        return "5 token " + Instant.now().minus(Duration.ofDays(days)).getEpochSecond();
    }

    @Test
    void rowsReplaceOneAnotherByTheTemplatesFields() {
        assertThat(sink("{a}:{b}:{a}", Form.HASH).upsertKey()).contains(List.of("a", "b"));
        assertThat(sink("latest", Form.STRING).upsertKey()).contains(List.of());
        assertThat(sink("{a}", Form.STREAM).upsertKey()).isEmpty();
        assertThat(sink("{a}", Form.STREAM).routingKey()).contains(List.of("a"));
        assertThat(sink("s", Form.STREAM).routingKey()).isEmpty();
    }

    @Test
    void theKeysOfTheTemplateAndOfItsTypeAreReadBack() throws Exception {
        RedisSink hashes = sink("h[*]:{k}", Form.HASH);
        RedisSink strings = sink("{k}", Form.STRING);
        Given.write(hashes, row("k n", "b", 2L), row("k n", "a", 1L));
        Given.write(strings, row("k n", "h[*]:c", 3L));
        redis.client().hset("h*:other", "n", "9");
        redis.client().set("junk", "[");

        assertThat(Given.readBack(hashes, 5).extent()).isEqualTo("Redis has 2 keys.");
        assertThat(Given.readBack(hashes, 1).extent()).isEqualTo("1 key. There are more.");
        assertThat(new ObjectMapper().readValue(Given.readBack(hashes, 5).rows().toString(), Object[].class))
                .containsExactly(
                        Map.of("(key)", "h[*]:a", "k", "a", "n", "1"), Map.of("(key)", "h[*]:b", "k", "b", "n", "2"));
        assertThat(Given.readBack(strings, 5).rows())
                .satisfiesExactly(
                        good -> assertThat(good).isEqualTo("{\"(key)\":\"h[*]:c\",\"n\":3}"),
                        bad -> assertThat(bad).startsWith("{\"(key)\":\"junk\",\"(unreadable)\":\"[ ("));
    }

    @Test
    void theLastEntriesOfAStreamAreReadBack() throws Exception {
        RedisSink sink = sink("s", Form.STREAM);
        assertThat(Given.readBack(sink, 2).rows()).isEmpty();
        assertThat(redis.client().dbSize()).isZero();
        Given.write(sink, row("n", 1L), row("n", 2L), row("n", 3L));

        assertThat(Given.readBack(sink, 2))
                .isEqualTo(new WrittenRows(
                        redis.client().xrange("s", "-", "+").stream()
                                .skip(1)
                                .map(entry -> "{\"(key)\":\"s\",\"(id)\":\"%s\",\"n\":\"%s\"}"
                                        .formatted(
                                                entry.getID(), entry.getFields().get("n")))
                                .toList(),
                        "The last 2 messages. There are more."));
    }
}
