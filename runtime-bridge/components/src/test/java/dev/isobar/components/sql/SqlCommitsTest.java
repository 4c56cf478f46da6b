package dev.isobar.components.sql;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.SinkContract.numbers;
import static dev.isobar.components.testing.SinkContract.open;
import static dev.isobar.components.testing.SinkContract.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Row;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.api.Sink.TransactionalWriter;
import dev.isobar.api.Type;
import dev.isobar.components.sql.TestDatabases.Product;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Programs;
import dev.isobar.components.testing.SinkContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.h2.tools.Server;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SqlCommitsTest {
    @TempDir
    Path folder;

    @AutoClose
    private final TestDatabases databases = new TestDatabases();

    private Database database;

    /** An empty one. */
    private void use(Product product) throws Exception {
        database = databases.use(product, folder);
    }

    private List<String> query(String sql) throws Exception {
        return databases.query(sql);
    }

    private List<Long> written() throws Exception {
        return query("select n from t order by n").stream().map(Long::valueOf).toList();
    }

    private static SqlSink sink(Database database, String table) {
        return new SqlSink(new SqlTable(database, table)).field("n", Type.LONG).creatingTheTable();
    }

    private SqlSink sink() {
        return sink(database, "t");
    }

    @ParameterizedTest
    @EnumSource
    void itCommitsUnderTheLastClaimAndFencesEarlierOnes(Product product) throws Exception {
        use(product);
        new SinkContract(sink(), this::written).commitsUnderTheLastClaimAndFencesEarlierOnes();
    }

    /** SQLite lets a writer that never pauses keep all others out. */
    @ParameterizedTest
    @EnumSource(names = "SQLITE", mode = EnumSource.Mode.EXCLUDE)
    void racingClaimsAllLearnWhatWasCommitted(Product product) throws Exception {
        use(product);
        new SinkContract(sink(), this::written).racingClaimsAllLearnWhatWasCommitted();
    }

    @Test
    void aClaimsAnswerOutlivesACrashOfTheServer() throws Exception {
        use(Product.POSTGRES);
        new SinkContract(sink(), this::written)
                .aClaimsAnswerOutlivesARestart(databases.postgres()::stop, databases.postgres()::start);
        use(Product.MARIADB);
        new SinkContract(sink(), this::written)
                .aClaimsAnswerOutlivesARestart(databases.mariaDb()::stop, databases.mariaDb()::start);
    }

    @ParameterizedTest
    @EnumSource
    void aBatchWithRefusedRowsCommitsNothing(Product product) throws Exception {
        use(product);
        query("create table t (n bigint unique check (n > 0))");
        List<Row> batch = new ArrayList<>(rows(1, 100));
        batch.add(3, row("n", -1L));
        batch.add(row("n", 2L));
        try (TransactionalWriter writer = open(sink())) {
            writer.claim("a");
            assertThat(writer.commit(1, batch)).extracting(Refusal::row).containsExactly(3, 101);
            assertThat(written()).isEmpty();
            assertThat(query("select last_batch from isobar_commits")).containsExactly("0");
            assertThat(writer.commit(1, rows(1, 100))).isEmpty();
            assertThat(writer.claim("a")).isEqualTo(1);
        }
        assertThat(written()).isEqualTo(numbers(1, 100));
    }

    @Test
    void withoutSavepointsTheFirstRefusedRowIsFound() throws Exception {
        use(Product.H2);
        query("create table t (n bigint unique)");
        try (OpenTable open = new OpenTable(database.connect(Given.SECRETS), "t")) {
            RefusedRows search = new RefusedRows(
                    open.connection(),
                    new Transactions(open.connection()),
                    new RowStatements(open, List.of("n"), List.of("n"), List.of()));
            List<RowStatements.Parameters> good = numbers(1, 9).stream()
                    .map(n -> new RowStatements.Parameters(List.of(n)))
                    .toList();
            assertThat(search.first(good)).isEmpty();
            for (int at = 1; at <= 9; at++) {
                List<RowStatements.Parameters> batch = new ArrayList<>(good);
                batch.add(at, good.get(0));
                assertThat(search.first(batch)).extracting(Refusal::row).containsExactly(at);
            }
        }
        assertThat(written()).isEmpty();
    }

    @Test
    void aDeferredConstraintRefusesItsRow() throws Exception {
        use(Product.POSTGRES);
        query("create table t (n bigint unique deferrable initially deferred); insert into t values (3)");
        try (TransactionalWriter writer = open(sink())) {
            writer.claim("a");
            assertThat(writer.commit(1, rows(1, 5))).extracting(Refusal::row).containsExactly(2);
            assertThat(writer.claim("a")).isZero();
        }
        assertThat(written()).containsExactly(3L);
    }

    @Test
    void aWriterThatDiesBetweenItsRowsLeavesNeitherThemNorTheNumber() throws Exception {
        use(Product.POSTGRES);
        query("create table t (n bigint check (case when n = 900 then pg_terminate_backend(pg_backend_pid()) end))");
        assertThatThrownBy(() -> {
                    try (TransactionalWriter writer = open(sink())) {
                        writer.claim("a");
                        writer.commit(1, rows(1, 2));
                        writer.commit(2, rows(3, 1_000));
                    }
                })
                .isInstanceOf(IOException.class);
        try (TransactionalWriter writer = open(sink())) {
            assertThat(writer.claim("a")).isEqualTo(1);
        }
        assertThat(written()).isEqualTo(numbers(1, 2));
    }

    @Test
    void aBatchAndItsNumberAreInTheEmbeddedFileAtOnce() throws Exception {
        use(Product.H2);
        try (TransactionalWriter writer = open(sink())) {
            writer.claim("a");
            writer.commit(1, rows(1, 3));
            Files.copy(folder.resolve("results.mv.db"), folder.resolve("copy.mv.db"));
        }
        database = Database.embedded(folder.resolve("copy").toString());
        try (TransactionalWriter writer = open(sink())) {
            assertThat(writer.claim("a")).isEqualTo(1);
        }
        assertThat(Postgres.query(database.url(), "", "", "select n from t")).containsExactly("1", "2", "3");
    }

    @Test
    void aUserOfAnH2ServerWhoIsNotItsAdminWritesOnce() throws Exception {
        use(Product.H2);
        query("create user clerk password 'p'; create schema own authorization clerk");
        int port = Programs.freePort();
        Server server = Server.createTcpServer("-tcpPort", String.valueOf(port), "-baseDir", folder.toString())
                .start();
        try (TransactionalWriter writer =
                open(sink(new Database("jdbc:h2:tcp://127.0.0.1:" + port + "/results", "clerk", "p"), "own.t"))) {
            writer.claim("a");
            assertThat(writer.commit(1, rows(1, 2))).isEmpty();
            assertThat(writer.claim("a")).isEqualTo(1);
        } finally {
            server.stop();
        }
        assertThat(query("select n, last_batch from own.t, own.isobar_commits")).containsExactly("1|1", "2|1");
    }

    @Test
    void aUserWhoMayNotCreateTheCommitsIsToldWhatToRun() throws Exception {
        use(Product.POSTGRES);
        query("create user clerk password 'p'; grant usage on schema public to clerk;"
                + "create table t (n bigint); grant insert on t to clerk");
        try (TransactionalWriter writer = open(sink(new Database(database.url(), "clerk", "p"), "t"))) {
            assertThat(writer.write(rows(1, 1))).isEmpty();
            assertThatThrownBy(() -> writer.claim("a"))
                    .hasMessageContaining("permission denied")
                    .satisfies(failure -> query(failure.getMessage().replaceFirst(".*(CREATE TABLE)", "$1")));
            query("grant select, insert, update, delete on isobar_commits to clerk");
            writer.claim("a");
            writer.commit(1, rows(2, 2));
        }
        assertThat(written()).isEqualTo(numbers(1, 2));
    }

    @Test
    void namesThatNobodyHasUsedForMonthsAreDropped() throws Exception {
        use(Product.H2);
        query("create table t (n bigint)");
        SqlTable table = new SqlTable(database, "t");
        for (int days : List.of(0, 60, 100)) {
            Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(days));
            try (TransactionalWriter writer = table.open(
                    Given.SECRETS,
                    open -> new TableWriter(
                            table, open, new RowStatements(open, List.of("n"), List.of("n"), List.of()), clock))) {
                writer.claim("day" + days);
            }
        }
        assertThat(query("select writer_name from isobar_commits")).containsExactlyInAnyOrder("day60", "day100");
    }

    @Test
    void onlyAnUpsertHasAKey() throws Exception {
        use(Product.H2);
        assertThat(sink().upsertKey()).isEmpty();
        assertThat(sink().upsertBy(List.of("n")).upsertKey()).contains(List.of("n"));
    }
}
