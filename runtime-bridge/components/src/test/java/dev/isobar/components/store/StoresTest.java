package dev.isobar.components.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Store;
import dev.isobar.components.redis.RedisServer;
import dev.isobar.components.sql.Database;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Redis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same promises on each real service. */
class StoresTest {
    @TempDir
    Path folder;

    private static Store.Changes writing(String id, int value, String... removed) {
        return new Store.Changes(Map.of(id, new byte[] {0, (byte) value, -1}), Set.of(removed));
    }

    private static void keepsEachTasksEntriesForOneOwner(Store store) throws IOException {
        Map<String, byte[]> many = IntStream.range(0, 2_500)
                .boxed()
                .collect(Collectors.toMap(n -> "id" + n, n -> String.valueOf(n).getBytes(UTF_8)));
        try (Store.Entries old = store.open(Given.task(0, 2));
                Store.Entries other = store.open(Given.task(1, 2))) {
            assertThat(old.load()).isEmpty();
            old.save(new Store.Changes(many, Set.of()));
            old.save(writing("id0", 7, "id1", "absent"));
            other.save(writing("id0", 8));

            try (Store.Entries successor = store.open(Given.task(0, 2))) {
                assertThatThrownBy(() -> old.save(writing("id0", 9, "id2"))).isInstanceOf(Store.LostException.class);
                successor.save(writing("new", 1));
                assertThat(successor.load())
                        .hasSize(2_500)
                        .containsEntry("id0", new byte[] {0, 7, -1})
                        .containsEntry("id2", "2".getBytes(UTF_8))
                        .doesNotContainKey("id1");
            }
        }
        try (Store.Entries nextRun = store.open(Given.trial(2))) {
            assertThat(nextRun.load()).isEmpty();
        }
    }

    private static void goesOnAfterAnOutage(Store store, Await.Check stop, Await.Check start) throws Exception {
        try (Store.Entries entries = store.open(Given.task(5, 6))) {
            entries.save(writing("before", 1));
            stop.run();
            assertThatThrownBy(() -> entries.save(writing("after", 2)))
                    .isInstanceOf(IOException.class)
                    .isNotInstanceOf(Store.LostException.class);
            start.run();
            entries.save(writing("after", 2));
            assertThat(entries.load()).containsOnlyKeys("before", "after");
        }
    }

    @Test
    void inRedis() throws Exception {
        try (Redis redis = new Redis()) {
            Store store = new RedisStore(new RedisServer(redis.url(), Given.SECRET));
            keepsEachTasksEntriesForOneOwner(store);
            goesOnAfterAnOutage(store, redis::stop, redis::start);
        }
    }

    @Test
    void inPostgres() throws Exception {
        try (Postgres postgres = new Postgres()) {
            Store store = new SqlStore(new Database(postgres.url(), "isobar", Given.SECRET));
            keepsEachTasksEntriesForOneOwner(store);
            goesOnAfterAnOutage(store, postgres::stop, postgres::start);
        }
    }

    @Test
    void inH2() throws IOException {
        keepsEachTasksEntriesForOneOwner(
                new SqlStore(Database.embedded(folder.resolve("state").toString())));
    }
}
