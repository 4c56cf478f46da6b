package dev.isobar.components.sql;

import static dev.isobar.components.testing.Given.lookUp;
import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Sink;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.lookup.CachedLookup;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.TimeZone;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SqlTest {
    @TempDir
    Path folder;

    @AutoClose
    private Postgres postgres;

    private Postgres postgres() throws Exception {
        if (postgres == null) {
            postgres = new Postgres();
        }
        return postgres;
    }

    private SqlTable table(String product, String name) throws Exception {
        return new SqlTable(
                product.equals("H2")
                        ? Database.embedded(folder.resolve("my results.mv.db").toString())
                        : new Database(postgres().url(), "isobar", Given.SECRET),
                name);
    }

    private static List<String> query(SqlTable table, String sql) throws Exception {
        Database database = table.database();
        return Postgres.query(database.url(), database.user(), Given.SECRETS.reveal(database.password()), sql);
    }

    private static SqlSink words(SqlTable table) {
        return new SqlSink(table)
                .field("word", Type.STRING)
                .field("n", Type.LONG)
                .creatingTheTable();
    }

    @ParameterizedTest
    @ValueSource(strings = {"H2", "PostgreSQL"})
    void anUpsertKeepsTheLastRowOfEachKeyOverRuns(String product) throws Exception {
        SqlTable table = table(product, "word_counts");
        SqlSink sink = words(table).upsertBy(List.of("word"));
        write(sink, row("word n", "a", 1L), row("word n", "b", 1L), row("word n", "a", 2L));
        write(sink, row("word n", "b", 5L), row("word n", "c", 1L));
        assertThat(query(table, "select word, n from word_counts order by 1")).containsExactly("a|2", "b|5", "c|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"H2", "PostgreSQL"})
    void namesAndValuesStayText(String product) throws Exception {
        SqlTable table = table(product, "Odd\" (x int); --");
        write(
                new SqlSink(table).field("Select", Type.STRING).creatingTheTable(),
                row("Select", "'); drop table x; --"));
        assertThat(query(table, "select \"Select\" from \"Odd\"\" (x int); --\""))
                .containsExactly("'); drop table x; --");
    }

    @ParameterizedTest
    @ValueSource(strings = {"H2", "PostgreSQL"})
    void onlyTheRowsThatTheTableRefusesAreLeftOut(String product) throws Exception {
        SqlTable table = table(product, "strict");
        query(table, "create table strict (word varchar(3) unique, n int check (n > 0))");
        List<Sink.Refusal> refusals = write(
                words(table),
                row("word n", "a", 1L),
                row("word n", "b", -1L),
                row("word n", "c", 1L),
                row("word n", "a", 2L),
                row("word n", "too long", 1L),
                row("word n", "d", 1L << 40),
                row("word n", "e", 1L));
        assertThat(refusals).extracting(Sink.Refusal::row).containsExactly(1, 3, 4, 5);
        assertThat(query(table, "select word, n from strict order by 1")).containsExactly("a|1", "c|1", "e|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"H2", "PostgreSQL"})
    void aLookupReadsBackEveryTypeInAnyTimeZone(String product) throws Exception {
        Instant time = Instant.parse("2024-03-31T01:30:00.250Z");
        TimeZone usual = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kolkata"));
        try {
            SqlTable table = table(product, "typed");
            query(
                    table,
                    "create table typed (ad_id varchar, x double precision, ok boolean, zoned timestamp with time zone, plain timestamp, note varchar)");
            SqlSink sink = new SqlSink(table)
                    .field("adId", Type.LONG)
                    .field("x", Type.DOUBLE)
                    .field("ok", Type.BOOLEAN)
                    .field("zoned", Type.TIMESTAMP)
                    .field("plain", Type.TIMESTAMP)
                    .optionalField("note", Type.STRING);
            String fields = "adId x ok zoned plain note";
            write(
                    sink,
                    row(fields, 7L, 1.5e-9, true, time, time, null),
                    row(fields, 8L, 0.0, true, time, time, "a"),
                    row(fields, 8L, 0.0, true, time, time, "b"));

            WantedFields wanted = new WantedFields()
                    .field("x", Type.DOUBLE)
                    .field("ok", Type.BOOLEAN)
                    .field("zoned", Type.TIMESTAMP)
                    .field("at", Type.TIMESTAMP)
                    .from("plain")
                    .optionalField("note", Type.STRING);
            CachedLookup lookup =
                    new CachedLookup(List.of("ad"), List.of("ad"), new SqlDirectory(table, List.of("adId")), wanted);
            lookup.open(Given.TASK);
            assertThat(lookUp(lookup, row("ad", 7L))).containsExactly(7L, 1.5e-9, true, time, time, null);
            assertThatThrownBy(() -> lookUp(lookup, row("ad", 8L)))
                    .hasMessage("typed has more than one row for {\"ad\":8}");
            lookup.close();
            assertThat(table.findColumns(Given.SECRETS))
                    .extracting(FoundColumn::type)
                    .containsExactly(
                            Type.STRING, Type.DOUBLE, Type.BOOLEAN, Type.TIMESTAMP, Type.TIMESTAMP, Type.STRING);
        } finally {
            TimeZone.setDefault(usual);
        }
    }

    @Test
    void aTableThatDoesNotFitIsNoRowsFault() throws Exception {
        postgres().query("create schema sales; create table sales.narrow (word text)");
        assertThatThrownBy(() -> write(words(table("PostgreSQL", "sales.narrow"))))
                .isInstanceOf(IOException.class)
                .hasMessage("The table sales.narrow has no column for n. It has word");
    }

    @Test
    void aServerThatCrashesFailsTheWriteAndTakesItOnceItIsBack() throws Exception {
        SqlSink sink = words(table("PostgreSQL", "crash"));
        assertThatThrownBy(() -> {
                    try (Sink.Writer writer = sink.open(Given.TASK)) {
                        postgres().stop();
                        writer.write(List.of(row("word n", "a", 1L)));
                    }
                })
                .isInstanceOf(IOException.class);
        postgres().start();
        write(sink, row("word n", "a", 1L));
        assertThat(postgres().query("select * from crash")).containsExactly("a|1");
    }

    @Test
    void whatIsAckedIsInTheEmbeddedFileAtOnce() throws Exception {
        try (Sink.Writer writer = words(table("H2", "t")).open(Given.TASK)) {
            writer.write(List.of(row("word n", "a", 1L)));
            Files.copy(folder.resolve("my results.mv.db"), folder.resolve("copy.mv.db"));
        }
        assertThat(Postgres.query("jdbc:h2:" + folder.resolve("copy"), "", "", "select * from t"))
                .containsExactly("a|1");
    }

    @Test
    void aUrlThatTheDriverCannotParseIsNotLoggedWithItsSecret() {
        ByteArrayOutputStream logged = new ByteArrayOutputStream();
        StreamHandler handler = new StreamHandler(logged, new SimpleFormatter());
        Logger.getLogger("").addHandler(handler);
        try {
            Database database = new Database("jdbc:postgresql://127.0.0.1/too/many/" + Given.SECRET, "", "");
            assertThatThrownBy(() -> database.connect(Given.SECRETS)).hasMessageStartingWith("No JDBC driver takes");
        } finally {
            Logger.getLogger("").removeHandler(handler);
            handler.close();
        }
        assertThat(logged.toString(StandardCharsets.UTF_8)).doesNotContain("pl4nted");
    }

    @Test
    void aTestSaysWhatIsWrongAndMakesNothing() throws Exception {
        assertThat(table("H2", "t").test(Given.SECRETS)).contains("A SQL sink makes it");
        assertThat(folder).isEmptyDirectory();
        assertThat(table("PostgreSQL", "absent").test(Given.SECRETS))
                .matches("Connected to PostgreSQL .* There is no table absent yet.");
        assertThatThrownBy(() ->
                        new SqlTable(new Database(postgres().url(), "stranger", Given.SECRET), "t").test(Given.SECRETS))
                .hasMessageContaining("password authentication failed");
        assertThatThrownBy(() -> new SqlTable(new Database("jdbc:other:x", "", ""), "t").test(Given.SECRETS))
                .hasMessageStartingWith("No JDBC driver takes jdbc:other:x");
    }
}
