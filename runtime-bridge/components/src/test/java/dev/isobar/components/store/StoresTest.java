package dev.isobar.components.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.StateStore;
import dev.isobar.api.StateStore.Changes;
import dev.isobar.api.StateStore.Connection;
import dev.isobar.components.redis.RedisServer;
import dev.isobar.components.sql.Database;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Race;
import dev.isobar.components.testing.Redis;
import dev.isobar.engine.store.DiskStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same promises on each real service. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StoresTest {
    private static final Optional<String> ABSENT = Optional.empty();

    enum Kind {
        DISK,
        H2,
        POSTGRES,
        REDIS
    }

    @TempDir
    Path folder;

    @AutoClose
    private Postgres postgres;

    @AutoClose
    private Redis redis;

    private Postgres postgres() throws Exception {
        if (postgres == null) {
            postgres = new Postgres();
        }
        return postgres;
    }

    private Redis redis() throws Exception {
        if (redis == null) {
            redis = new Redis();
        }
        return redis;
    }

    /** One that has never been used. */
    private StateStore store(Kind kind) throws Exception {
        return switch (kind) {
            case DISK ->
                DiskStore.in(Files.createDirectory(folder.resolve("state")).toString());
            case H2 -> new SqlStore(Database.embedded(folder.resolve("state").toString()));
            case POSTGRES -> {
                postgres().query("drop schema public cascade; create schema public");
                yield new SqlStore(new Database(postgres().url(), "isobar", Given.SECRET));
            }
            case REDIS -> {
                redis().client().flushAll();
                yield new RedisStore(new RedisServer(redis().url(), Given.SECRET));
            }
        };
    }

    private static Changes writing(String id, String... removed) {
        return new Changes(Map.of(id, new byte[] {0, 7, -1}), Set.of(removed));
    }

    @ParameterizedTest
    @EnumSource
    void aChangeIsMadeOnlyFromTheExpectedVersion(Kind kind) throws Exception {
        StateStore store = store(kind);
        String name = "A.b_-".repeat(80);
        String longest = "\"'\\{, }@".repeat(8);
        try (Connection one = store.connect(Given.SECRETS);
                Connection other = store.connect(Given.SECRETS)) {
            assertThat(one.replace(name, Optional.of("0"), "1", writing("a"))).isFalse();
            assertThat(one.version(name)).isEmpty();
            assertThat(one.load(name)).isEmpty();
            one.delete(name);

            assertThat(one.replace(name, ABSENT, "1", Changes.NONE)).isTrue();
            assertThat(other.replace(name, ABSENT, "x", writing("lost"))).isFalse();
            assertThat(other.replace(name, Optional.of("1"), longest, writing(longest, "absent")))
                    .isTrue();
            assertThat(one.replace(name, Optional.of("1"), "x", writing("lost", longest)))
                    .isFalse();
            assertThat(one.replace(name, Optional.of("1"), longest, writing("lost")))
                    .as("a call that is repeated")
                    .isTrue();
            assertThat(one.version(name)).contains(longest);
            assertThat(one.load(name)).containsOnlyKeys(longest).containsEntry(longest, new byte[] {0, 7, -1});

            String twin = name.replace('A', 'a');
            assertThat(one.replace(twin, ABSENT, "1", writing("NULL"))).isTrue();
            other.delete(name);
            assertThat(one.replace(name, Optional.of(longest), "3", writing("lost")))
                    .isFalse();
            assertThat(one.replace(name, ABSENT, "1", Changes.NONE)).isTrue();
            assertThat(one.load(name)).isEmpty();
            assertThat(one.load(twin)).containsOnlyKeys("NULL");
        }
    }

    @ParameterizedTest
    @EnumSource
    void bulkEntriesAreReadOnlyByTheirIds(Kind kind) throws Exception {
        byte[] large = new byte[1 << 20];
        new Random(1).nextBytes(large);
        Changes changes = new Changes(Map.of("#a@", new byte[] {1}, "@0", large, "@1", new byte[] {2}), Set.of());

        try (Connection connection = store(kind).connect(Given.SECRETS)) {
            connection.replace("p", ABSENT, "1", changes);

            assertThat(connection.load("p")).containsOnlyKeys("#a@");
            Map<String, byte[]> read = connection.read("p", List.of("@0", "@2"));
            assertThat(read).containsOnlyKeys("@0");
            assertThat(Arrays.equals(read.get("@0"), large)).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void manyEntriesChangeAtOnce(Kind kind) throws Exception {
        Map<String, byte[]> many = IntStream.range(0, 20_000)
                .boxed()
                .collect(Collectors.toMap(n -> "id" + n, n -> String.valueOf(n).getBytes(UTF_8)));
        Changes later = new Changes(
                Map.of("id0", new byte[0], "large", new byte[3 << 20]),
                IntStream.rangeClosed(1, 9_001).mapToObj(n -> "id" + n).collect(Collectors.toSet()));
        Map<String, byte[]> expected = new HashMap<>(many);
        expected.putAll(later.written());
        expected.keySet().removeAll(later.removed());

        StateStore store = store(kind);
        try (Connection connection = store.connect(Given.SECRETS)) {
            connection.replace("p", ABSENT, "1", new Changes(many, Set.of()));
            connection.replace("p", Optional.of("1"), "2", later);
            connection.replace("p", Optional.of("2"), "3", Changes.NONE);
        }
        try (Connection connection = store.connect(Given.SECRETS)) {
            Map<String, byte[]> loaded = connection.load("p");
            assertThat(loaded).hasSameSizeAs(expected);
            expected.forEach((id, value) -> assertThat(loaded.get(id)).isEqualTo(value));
        }
    }

    @ParameterizedTest
    @EnumSource
    void ofWritersThatStartAtOnceAndRaceOneWinsEachVersion(Kind kind) throws Exception {
        StateStore store = store(kind);
        List<List<String>> wins = Race.of(6, thread -> {
            List<String> won = new ArrayList<>();
            try (Connection connection = store.connect(Given.SECRETS)) {
                while (won.size() < 20) {
                    Optional<String> version = connection.version("p");
                    String next = (1 + Integer.parseInt(version.orElse("0").split(" ", 2)[0])) + " " + thread;
                    if (connection.replace("p", version, next, writing(next))) {
                        won.add(next);
                    }
                }
            }
            return won;
        });
        try (Connection connection = store.connect(Given.SECRETS)) {
            assertThat(connection.version("p").orElseThrow()).startsWith("120 ");
            assertThat(connection.load("p").keySet())
                    .isEqualTo(wins.stream().flatMap(List::stream).collect(Collectors.toSet()));
        }
    }

    @ParameterizedTest
    @EnumSource(names = "H2", mode = EnumSource.Mode.EXCLUDE)
    void aConnectionGoesOnAfterAnOutage(Kind kind) throws Exception {
        try (Connection connection = store(kind).connect(Given.SECRETS)) {
            connection.replace("p", ABSENT, "1", writing("before"));
            switch (kind) {
                case POSTGRES -> postgres.stop();
                case REDIS -> redis.stop();
                default -> Files.move(folder.resolve("state"), folder.resolve("unmounted"));
            }
            assertThatThrownBy(() -> connection.replace("p", Optional.of("1"), "2", writing("after")))
                    .isInstanceOf(IOException.class);
            assertThatThrownBy(() -> connection.version("p")).isInstanceOf(IOException.class);
            switch (kind) {
                case POSTGRES -> postgres.start();
                case REDIS -> redis.start();
                default -> Files.move(folder.resolve("unmounted"), folder.resolve("state"));
            }
            assertThat(connection.replace("p", Optional.of("1"), "2", writing("after")))
                    .isTrue();
            assertThat(connection.load("p")).containsOnlyKeys("before", "after");
        }
    }

    @Test
    void aChangeIsInTheEmbeddedFileAtOnce() throws Exception {
        try (Connection connection = store(Kind.H2).connect(Given.SECRETS)) {
            connection.replace("p", ABSENT, "1", writing("a"));
            Files.copy(folder.resolve("state.mv.db"), folder.resolve("copy.mv.db"));
        }
        try (Connection copy =
                new SqlStore(Database.embedded(folder.resolve("copy").toString())).connect(Given.SECRETS)) {
            assertThat(copy.load("p")).containsOnlyKeys("a");
        }
    }

    @Test
    void aUserWhoMayNotCreateTheTablesIsToldHowAndCanThenUseThem() throws Exception {
        StateStore owners = store(Kind.POSTGRES);
        postgres.query("create user clerk password 'p'; grant usage on schema public to clerk");
        try (Connection clerk = new SqlStore(new Database(postgres.url(), "clerk", "p")).connect(Given.SECRETS);
                Connection owner = owners.connect(Given.SECRETS)) {
            assertThatThrownBy(() -> clerk.version("p"))
                    .hasMessageContainingAll(
                            "permission denied", "grant the user", "CREATE TABLE isobar_checkpoints (");
            owner.version("p");
            postgres.query("grant select, insert, update, delete on all tables in schema public to clerk");
            assertThat(clerk.replace("p", ABSENT, "1", writing("a"))).isTrue();
        }
    }

    @Test
    void aRedisUserWhoLacksARightChangesNothing() throws Exception {
        redis().client().aclSetUser("clerk", "on", ">p", "~*", "+@all", "-hdel");
        String url = redis.url().replace("//", "//clerk@");
        try (Connection clerk = new RedisStore(new RedisServer(url, "p")).connect(Given.SECRETS)) {
            assertThatThrownBy(() -> clerk.replace("denied", ABSENT, "1", writing("a", "b")))
                    .hasMessageContaining("The user needs EVAL");
            assertThat(clerk.version("denied")).isEmpty();
        }
    }
}
