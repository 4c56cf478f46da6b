package dev.isobar.components.redis;

import static dev.isobar.components.testing.Given.lookUp;
import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.CsvFormat;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.lookup.CachedLookup;
import dev.isobar.components.lookup.Directory;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.RandomValues;
import dev.isobar.components.testing.Reading;
import dev.isobar.components.testing.Redis;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.StreamEntryID;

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

    private void add(Object... numbers) {
        Stream.of(numbers).forEach(n -> redis.client().xadd("s", StreamEntryID.NEW_ENTRY, Map.of("n", n.toString())));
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

        write(
                new RedisSink(
                        key("j:{k}"),
                        RedisSink.Form.STRING,
                        0,
                        JsonFormat.of(Field.of("k", "string"), Field.of("n", "long"))),
                row("k n", "a", 1L));
        assertThat(redis.client().get("j:a")).isEqualTo("{\"k\":\"a\",\"n\":1}");
        write(new RedisSink(key("s"), RedisSink.Form.STREAM, 0), row("n", 1L), row("n", 1L));
        assertThat(redis.client().xlen("s")).isEqualTo(2);
        assertThat(key("s").findColumns(Given.SECRETS)).containsExactly(new FoundColumn("n", Type.LONG, false));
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
                new WantedFields().optionalField("campaign", Type.LONG));
        lookup.open(Given.TASK);
        for (long id = 1; id <= 4; id++) {
            assertThat(lookUp(lookup, row("id", id))).containsExactly(id, id == 4 ? null : id * 10);
        }
        lookup.close();
    }

    @Test
    void everyTypeComesBackFromAHashAStringAndAStream() throws Exception {
        List<Field> fields = Stream.concat(
                        RandomValues.SCALARS.stream(), Stream.of(Type.of("list<record<price: decimal, day: date?>>")))
                .map(type -> Field.of("a_" + type.kind(), type))
                .toList();
        WantedFields wanted = new WantedFields();
        fields.forEach(field -> wanted.field(field.name(), field.type()));
        Format csv = new CsvFormat(',', fields, Map.of());
        Row row = RandomValues.everyday(3).row(fields);

        write(new RedisSink(key("hash"), RedisSink.Form.HASH, 0), row);
        write(new RedisSink(key("string"), RedisSink.Form.STRING, 0, csv), row);
        write(new RedisSink(key("flat"), RedisSink.Form.STREAM, 0), row);
        write(new RedisSink(key("wrapped"), RedisSink.Form.STREAM, 0, csv), row);

        for (RedisDirectory directory :
                List.of(new RedisDirectory(key("hash")), new RedisDirectory(key("string"), csv))) {
            try (Directory.Connection connection = directory.open(Given.TASK, wanted)) {
                assertThat(connection.find(row).orElseThrow()).isEqualTo(row.values());
            }
        }
        for (Source source : List.of(
                new RedisStreamSource(key("flat"), "g", true, new EntryLayout.Flat(wanted)),
                new RedisStreamSource(key("wrapped"), "g", true, new EntryLayout.Wrapped("message", csv)))) {
            try (Reading reading = Reading.of(source)) {
                assertThat(reading.untilCaughtUp(1).goods.get(0).values()).isEqualTo(row.values());
            }
        }
    }

    @Test
    void equalDecimalsShareAKey() throws Exception {
        write(
                new RedisSink(key("p:{p}"), RedisSink.Form.HASH, 0),
                row("p", new BigDecimal("100.0")),
                row("p", new BigDecimal("100.00")));

        assertThat(redis.client().keys("p:*")).containsExactly("p:100");
    }

    @Test
    void bytesThatAreNotUtf8AreRejectedOnlyWhereTheyAreWanted() throws Exception {
        redis.client().hset("h", "n", "1");
        redis.client().hset(new byte[] {'h'}, new byte[] {'B'}, new byte[] {-1});
        RedisDirectory directory = new RedisDirectory(key("h"));

        try (Directory.Connection number = directory.open(Given.TASK, new WantedFields().field("n", Type.LONG));
                Directory.Connection text =
                        directory.open(Given.TASK, new WantedFields().optionalField("b", Type.STRING))) {
            assertThat(number.find(row("id", 1L))).contains(List.of(1L));
            assertThatThrownBy(() -> text.find(row("id", 1L))).hasMessage("b: it is not UTF-8 text");
        }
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
