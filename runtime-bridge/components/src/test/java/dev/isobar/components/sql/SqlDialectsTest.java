package dev.isobar.components.sql;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.FieldReader;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.lookup.Directory;
import dev.isobar.components.service.Requirement.Kind;
import dev.isobar.components.service.Requirement.Shortfall;
import dev.isobar.components.service.WrittenRows;
import dev.isobar.components.sql.TestDatabases.Product;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.RandomValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/** On each database, a value arrives intact or its row is rejected. The worker is in a zone that is not UTC. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SqlDialectsTest {
    @AutoClose
    private final TestDatabases databases = new TestDatabases();

    private final TimeZone usualZone = TimeZone.getDefault();

    @TempDir
    Path folder;

    @BeforeEach
    void leaveUtc() {
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
    }

    @AfterEach
    void restoreTheZone() {
        TimeZone.setDefault(usualZone);
    }

    private SqlSink sink(String table, List<Field> fields) {
        SqlSink sink = new SqlSink(databases.table(table)).creatingTheTable();
        for (Field field : fields) {
            if (field.optional()) {
                sink.optionalField(field.name(), field.type());
            } else {
                sink.field(field.name(), field.type());
            }
        }
        return sink;
    }

    /** Takes fields as in {@code k: string, n: long}. */
    private SqlSink sink(String table, String fields) {
        return sink(table, ((Type.RecordOf) Type.of("record<" + fields + ">")).fields());
    }

    private Directory.Connection lookup(String table, String key, List<Field> fields) throws IOException {
        WantedFields wanted = new WantedFields();
        fields.forEach(field -> wanted.optionalField(field.name(), field.type()));
        return new SqlDirectory(databases.table(table), List.of(key)).open(Given.TASK, wanted);
    }

    private static List<Integer> refused(SqlSink sink, Row... rows) throws IOException {
        return write(sink, rows).stream().map(Refusal::row).toList();
    }

    /** Numbers count by value: 1.0 equals 1.00, and -0.0 equals 0.0. */
    private static Object byValue(Object value) {
        if (value instanceof Row row) {
            return byValue(row.values());
        }
        if (value instanceof List<?> items) {
            return items.stream().map(SqlDialectsTest::byValue).toList();
        }
        if (value instanceof Double number) {
            return number + 0.0;
        }
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }

    /** Writes each value to the column v of a row of its own, checks that those taken come back equal, and returns the others' reasons. */
    private Map<Integer, String> roundTrip(String table, Type type, List<?> values) throws Exception {
        Field field = new Field("v", type, true);
        Row[] rows = IntStream.range(0, values.size())
                .mapToObj(i -> row("id v", (long) i, values.get(i)))
                .toArray(Row[]::new);
        Map<Integer, String> reasons = new TreeMap<>();
        write(sink(table, List.of(Field.of("id", Type.LONG), field)), rows)
                .forEach(refusal -> reasons.put(refusal.row(), refusal.reason()));
        try (Directory.Connection lookup = lookup(table, "id", List.of(field))) {
            for (int i = 0; i < rows.length; i++) {
                assertThat(lookup.find(row("id", (long) i)).map(SqlDialectsTest::byValue))
                        .as("%s as %s", values.get(i), type)
                        .isEqualTo(
                                reasons.containsKey(i)
                                        ? Optional.empty()
                                        : Optional.of(byValue(Collections.singletonList(values.get(i)))));
            }
        }
        assertThat(reasons.values()).allMatch(reason -> reason.matches("(?s)the (column|table) .*: .+"));
        return reasons;
    }

    private static List<Type> types() {
        RandomValues random = new RandomValues(15);
        return Stream.concat(
                        RandomValues.SCALARS.stream(),
                        Stream.generate(() -> random.type(3))
                                .filter(type -> !(type instanceof Type.Scalar))
                                .limit(6))
                .toList();
    }

    private static List<Object> values(RandomValues random, Type type, boolean optional, int count) {
        return Stream.generate(() -> random.value(type, optional)).limit(count).toList();
    }

    @ParameterizedTest
    @EnumSource
    void anyValueOfAnyTypeComesBackEqualOrIsRejectedWithAReason(Product product) throws Exception {
        databases.use(product, folder);
        int tables = 0;
        try (Connection keepsH2Open = databases.table("t").database().connect(Given.SECRETS)) {
            for (Type type : types()) {
                List<Object> values = new ArrayList<>(values(RandomValues.everyday(tables), type, true, 10));
                values.addAll(values(new RandomValues(tables), type, true, type == Type.STRING ? 250 : 60));
                assertThat(roundTrip("t" + tables++, type, values).keySet())
                        .as("everyday values of %s", type)
                        .noneMatch(row -> row < 10);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = "HSQLDB", mode = Mode.EXCLUDE)
    void keysOfAnyTypeStayApartAndAreFoundAgain(Product product) throws Exception {
        databases.use(product, folder);
        int tables = 0;
        try (Connection keepsH2Open = databases.table("t").database().connect(Given.SECRETS)) {
            for (Type type : types().subList(0, 10)) {
                String table = "t" + tables++;
                List<Object> keys = values(new RandomValues(tables), type, false, type == Type.STRING ? 150 : 40);
                Map<Object, Long> last = new HashMap<>();
                try (Sink.Writer writer = sink(table, List.of(Field.of("k", type), Field.of("n", Type.LONG)))
                        .upsertBy(List.of("k"))
                        .open(Given.TASK)) {
                    for (int first = 0; first < keys.size(); first += 10) {
                        List<Row> batch = IntStream.range(first, first + 10)
                                .mapToObj(i -> row("k n", keys.get(i), (long) i))
                                .toList();
                        Set<Integer> refused =
                                writer.write(batch).stream().map(Refusal::row).collect(Collectors.toSet());
                        IntStream.range(0, 10)
                                .filter(i -> !refused.contains(i))
                                .forEach(i -> last.put(byValue(batch.get(i).get("k")), (Long)
                                        batch.get(i).get("n")));
                    }
                }
                assertThat(last).isNotEmpty();
                assertThat(databases.query("select count(*) from " + table))
                        .as("keys of %s", type)
                        .containsExactly("" + last.size());
                try (Directory.Connection lookup = lookup(table, "k", List.of(Field.of("n", Type.LONG)))) {
                    for (long n : last.values()) {
                        assertThat(lookup.find(row("k", keys.get((int) n))))
                                .as("%s", keys.get((int) n))
                                .contains(List.of(n));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = "HSQLDB", mode = Mode.EXCLUDE)
    void aNewTableKeepsSimilarKeysApartAndTimesAsTheyAre(Product product) throws Exception {
        databases.use(product, folder);
        List<String> keys = List.of("a", "A", "a ", "e", "é", "😀", "😁");
        for (long n : List.of(1L, 2L)) {
            Row[] rows = keys.stream().map(key -> row("k n", key, n)).toArray(Row[]::new);
            assertThat(refused(sink("words", "k: string, n: long").upsertBy(List.of("k")), rows))
                    .isEmpty();
        }
        assertThat(databases.query("select k, n from words"))
                .containsExactlyInAnyOrderElementsOf(
                        keys.stream().map(key -> key + "|2").toList());
        List<Instant> times = Stream.of("1969-07-20T20:17:40.123Z", "2040-01-01T00:00:00.001Z", "2024-03-31T02:30:00Z")
                .map(Instant::parse)
                .toList();
        assertThat(roundTrip("times", Type.TIMESTAMP, times)).isEmpty();
    }

    /** The values are JSON. Those under "kept" come back equal, and those under "rejected" would not. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POSTGRES MARIADB H2 HSQLDB | decimal(20, 2)  | double    | 12345678901234.56, 0.1           | 0.125, 1e19
            POSTGRES                   | numeric         | double    | 12345678901234.56, 1e-30         |
            POSTGRES                   | numeric(5, -2)  | long      | 1200                             | 1250
            POSTGRES                   | money           | decimal   | 1234567.89                       | 0.001
            POSTGRES                   | cents           | decimal   | 12.50                            | 12.505
            POSTGRES MARIADB H2 SQLITE HSQLDB | integer  | double    | 2, -7                            | 2.7, 1e19
            POSTGRES MARIADB H2        | smallint        | long      | 32767                            | 32768
            POSTGRES MARIADB H2 SQLITE | integer         | boolean   | true, false                      |
            POSTGRES MARIADB H2 HSQLDB | decimal(6, 2)   | string    | "12.50"                          | "12.505", "much"
            POSTGRES H2                | real            | double    | 0.1, 1234567                     | 0.123456789, 1e300
            MARIADB MYSQL_DRIVER       | float           | double    | 0.1, 1234567                     | 0.123456789, 1e300
            MARIADB                    | double(8, 2)    | double    | 0.25                             | 0.125, 1e7
            POSTGRES MARIADB H2 SQLITE | double precision | long     | 9007199254740992                 | 9007199254740993
            H2                         | numeric         | decimal   | 3                                | 2.7
            H2                         | decfloat(3)     | decimal   | 0.00125                          | 1.255
            SQLITE                     | numeric         | decimal   | 12345678901234.56, 9007199254740993 | 0.12345678901234567890
            SQLITE                     | string          | string    | "a", "7"                         | "007"
            POSTGRES MARIADB H2 HSQLDB | varchar(3)      | string    | "abc", "a ", ""                  | "abcd", "abc "
            POSTGRES MARIADB H2 HSQLDB | char(3)         | string    | "a", "abc"                       | "a ", "abcd"
            MARIADB MYSQL_DRIVER       | varchar(9)      | string    | "é"                              | "日本", "😀"
            MARIADB H2                 | enum('a', 'it''s') | string | "a", "it's"                      | "A", "1", "c"
            POSTGRES MARIADB H2 SQLITE | varchar(40)     | decimal   | 0.00000001, 1e20                 |
            POSTGRES MARIADB MYSQL_DRIVER H2 HSQLDB | timestamp(3) | timestamp | "2024-03-31T02:30:00.250Z" | "2024-03-31T02:30:00.2501Z"
            MARIADB MYSQL_DRIVER       | timestamp null  | timestamp | "2024-10-27T00:30:00Z"           | "1969-01-01T00:00:00Z", "2024-10-27T00:30:00.5Z"
            POSTGRES MARIADB H2 SQLITE | date            | timestamp | "2024-03-31T00:00:00Z"           | "2024-03-31T23:00:00Z"
            POSTGRES MARIADB H2 SQLITE | timestamp       | date      | "2024-03-31"                     |
            POSTGRES MARIADB H2        | time(0)         | string    | "14:05:00"                       | "14:05:00.6"
            MARIADB MYSQL_DRIVER       | year            | long      | 2024                             | 24
            MARIADB MYSQL_DRIVER       | tinyint(1)      | long      | 0, 5                             | 300
            MARIADB                    | bigint unsigned | decimal   | 18446744073709551615             | -1
            MARIADB H2                 | binary(3)       | bytes     | "AQID"                           | "AQ==", "AQIDBA=="
            POSTGRES MARIADB H2        | uuid            | string    | "123e4567-e89b-12d3-a456-426614174000" | "nothing"
            POSTGRES MARIADB H2 SQLITE | json            | list<decimal> | [1.10, 0.12345678901234567890], [] |
            """)
    void aColumnThatExistsTakesOnlyWhatItHoldsUnchanged(
            String products, String column, String type, String kept, String rejected) throws Exception {
        FieldReader json = new FieldReader(List.of(Field.of("all", "list<" + type + ">")), Map.of());
        int keptCount = ((List<?>) json.inJson("{\"all\": [" + kept + "]}").get(0)).size();
        List<?> values = (List<?>) json.inJson("{\"all\": [" + kept + (rejected == null ? "" : ", " + rejected) + "]}")
                .get(0);
        for (String product : products.split(" ", -1)) {
            databases.use(Product.valueOf(product), folder);
            if (column.equals("cents")) {
                databases.query("create domain cents as numeric(10, 2)");
            }
            try (Connection keepsH2Open = databases.table("t").database().connect(Given.SECRETS)) {
                databases.query("create table t (id bigint, v " + column + ")");
                Map<Integer, String> reasons = roundTrip("t", Type.of(type), values);
                assertThat(reasons.keySet())
                        .as("%s: %s", product, reasons)
                        .containsExactlyElementsOf(IntStream.range(keptCount, values.size())
                                .boxed()
                                .toList());
            }
        }
    }

    @Test
    void aRejectionNamesTheColumnTheValueAndWhatWouldBeLost() throws Exception {
        databases.use(Product.POSTGRES, folder);
        databases.query("create table t (id bigint, v integer)");
        assertThat(roundTrip("t", Type.DOUBLE, List.of(2.7)).values())
                .containsExactly("the column v (int4) cannot hold the value: 2.7 is not a whole number");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL_DRIVER"})
    void aTimestampColumnHoldsTheInstantWhateverTheServersZone(Product product) throws Exception {
        databases.use(product, folder);
        databases.query("create table t (v timestamp null)");
        write(sink("t", "v: timestamp"), row("v", Instant.ofEpochSecond(1_711_893_900)));
        assertThat(databases.query("select unix_timestamp(v) from t")).containsExactly("1711893900");
    }

    @ParameterizedTest
    @CsvSource({
        "MARIADB, varchar(9)",
        "MYSQL_DRIVER, varchar(9)",
        "H2, varchar_ignorecase",
        "SQLITE, text collate nocase",
        "POSTGRES, citext"
    })
    void aKeyThatATableTakesForAnotherIsRejectedAndOverwritesNothing(Product product, String column) throws Exception {
        databases.use(product, folder);
        if (product == Product.POSTGRES) {
            databases.query("create extension citext");
        }
        databases.query("create table t (k " + column + " primary key, n bigint)");
        SqlSink sink = sink("t", "k: string, n: long").upsertBy(List.of("k"));
        write(sink, row("k n", "a", 1L));
        assertThat(refused(sink, row("k n", "a", 2L), row("k n", "A", 3L), row("k n", "b", 4L)))
                .containsExactly(1);
        assertThat(databases.query("select k, n from t order by n")).containsExactly("a|2", "b|4");
    }

    @ParameterizedTest
    @EnumSource
    void anUpsertChangesOnlyTheRowOfItsKeyWhateverTheIndexes(Product product) throws Exception {
        databases.use(product, folder);
        databases.query("create table two (k bigint primary key, n bigint unique)");
        SqlSink two = sink("two", "k: long, n: long").upsertBy(List.of("k"));
        write(two, row("k n", 1L, 10L));
        assertThat(refused(two, row("k n", 2L, 10L), row("k n", 3L, 30L))).containsExactly(0);
        assertThat(databases.query("select k, n from two order by k")).containsExactly("1|10", "3|30");

        databases.query("create table bare (k bigint, n bigint, note varchar(9) not null)");
        databases.query("insert into bare values (1, 0, 'kept')");
        assertThat(refused(
                        sink("bare", "k: long, n: long").upsertBy(List.of("k")),
                        row("k n", 1L, 5L),
                        row("k n", 2L, 6L)))
                .containsExactly(1);
        assertThat(databases.query("select * from bare")).containsExactly("1|5|kept");
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRES, ON CONFLICT",
        "SQLITE, ON CONFLICT",
        "MARIADB, ON DUPLICATE KEY",
        "MYSQL_DRIVER, ON DUPLICATE KEY",
        "H2, MERGE"
    })
    void aNewTableGetsTheDatabasesOwnUpsert(Product product, String words) throws Exception {
        databases.use(product, folder);
        write(sink("t", "a: string, b: string, c: timestamp, n: long").upsertBy(List.of("a", "b", "c")));
        try (OpenTable open = new OpenTable(databases.table("t").database().connect(Given.SECRETS), "t")) {
            assertThat(open.dialect().upsert(new RowSql(open.dialect(), open, open.columns(), List.of(0, 1, 2))))
                    .hasValueSatisfying(upsert -> assertThat(upsert.sql()).contains(words));
        }
    }

    @ParameterizedTest
    @CsvSource({"insert, 1", "update, 2"})
    void aPostgresTableWithARuleTakesUpsertsAndItsRuleFires(String event, String logged) throws Exception {
        databases.use(Product.POSTGRES, folder);
        databases.query("create table t (k text primary key, n bigint); create table audit (n bigint)");
        databases.query("create rule log as on %s to t do also insert into audit values (new.n)".formatted(event));
        SqlSink sink = sink("t", "k: string, n: long").upsertBy(List.of("k"));

        write(sink, row("k n", "a", 1L));
        write(sink, row("k n", "a", 2L));

        assertThat(databases.query("select k, n from t")).containsExactly("a|2");
        assertThat(databases.query("select n from audit")).containsExactly(logged);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            MARIADB      | create trigger no before insert on t for each row if new.n = 2 then signal sqlstate '45000'; end if
            MYSQL_DRIVER | create trigger no before insert on t for each row if new.n = 2 then signal sqlstate '45000'; end if
            SQLITE       | create trigger refuse before insert on t when new.n = 2 begin select raise(rollback, 'no'); end
            """)
    void aTriggerRejectsOnlyItsRow(Product product, String trigger) throws Exception {
        databases.use(product, folder);
        databases.query("create table t (n bigint)");
        databases.query(trigger);
        assertThat(refused(sink("t", "n: long"), row("n", 1L), row("n", 2L), row("n", 3L)))
                .containsExactly(1);
        assertThat(databases.query("select n from t order by n")).containsExactly("1", "3");
    }

    /** The states are those that each driver gives. No server is involved. */
    @ParameterizedTest
    @CsvSource({
        "SQL Server, 2628, S0001, true",
        "SQL Server, 8115, S0008, true",
        "SQL Server, 245, S0001, true",
        "SQL Server, 513, S0000, true",
        "SQL Server, 611, S0001, true",
        "SQL Server, 9436, S0001, true",
        "SQL Server, 9002, S0002, false",
        "SQL Server, 1205, 40001, false",
        "SQL Server, 207, S0001, false",
        "SQL Server, 40613, S0001, false",
        "MySQL, 3819, HY000, true",
        "MySQL, 1366, HY000, true",
        "MySQL, 1265, 01000, true",
        "MySQL, 1118, 42000, true",
        "MySQL, 1205, HY000, false"
    })
    void anErrorWithNoStandardStateIsToldByItsNumber(String product, int code, String state, boolean ofTheRow)
            throws Exception {
        try (Connection any = DriverManager.getConnection("jdbc:h2:mem:")) {
            SqlDialect dialect = product.equals("MySQL") ? new MySqlDialect(any) : new SqlServerDialect(any);
            assertThat(dialect.blamesTheRow(new SQLException("", state, code))).isEqualTo(ofTheRow);
        }
    }

    @ParameterizedTest
    @EnumSource
    void proposeOffersTheTypesThatATableWasMadeFrom(Product product) throws Exception {
        databases.use(product, folder);
        write(sink(
                "t",
                RandomValues.SCALARS.stream()
                        .map(type -> Field.of("a_" + type, type))
                        .toList()));
        assertThat(databases.table("t").findColumns(Given.SECRETS))
                .extracting(FoundColumn::type)
                .isEqualTo(RandomValues.SCALARS);
    }

    @Test
    void aLookupFindsNoRowForAKeyThatWouldBeRoundedAndRefusesToRoundWhatItReads() throws Exception {
        databases.use(Product.POSTGRES, folder);
        databases.query("create table t (k integer, v numeric); insert into t values (3, 2.50), (4, 'NaN')");
        try (Directory.Connection lookup = lookup("t", "k", List.of(Field.of("v", Type.DECIMAL)))) {
            assertThat(lookup.find(row("k", new BigDecimal("3.00")))).contains(List.of(new BigDecimal("2.50")));
            assertThat(lookup.find(row("k", new BigDecimal("2.7")))).isEmpty();
            assertThatThrownBy(() -> lookup.find(row("k", 4L))).isInstanceOf(BadValueException.class);
        }
        try (Directory.Connection lookup = lookup("t", "k", List.of(Field.of("v", Type.LONG)))) {
            assertThatThrownBy(() -> lookup.find(row("k", 3L)))
                    .isInstanceOf(BadValueException.class)
                    .hasMessageContaining("not a whole number");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTableInAnotherLetterCaseIsUsedAndNotMadeAgain(Product product) throws Exception {
        databases.use(product, folder);
        String quoted = product == Product.MARIADB || product == Product.MYSQL_DRIVER ? "`My_Orders`" : "\"My_Orders\"";
        databases.query("create table " + quoted + " (n bigint)");
        write(sink("my_orders", "n: long"), row("n", 1L));
        assertThat(databases.query("select n from " + quoted)).containsExactly("1");
    }

    @Test
    void aTableInALaterSchemaOfTheSearchPathIsUsedAndTwoThatCouldBeMeantAreNamed() throws Exception {
        Database database = databases.use(Product.POSTGRES, folder);
        databases.query(
                "create schema \"Later\"; create table \"Later\".orders (n bigint); create table \"Ab\" (n int); create table \"aB\" (n int)");
        Database searching = new Database(
                database.url() + "?currentSchema=public,%22Later%22", database.user(), database.password());
        write(
                new SqlSink(new SqlTable(searching, "orders"))
                        .field("n", Type.LONG)
                        .creatingTheTable(),
                row("n", 1L));
        write(sink("later.orders", "n: long"), row("n", 2L));
        assertThat(databases.query("select n from \"Later\".orders")).containsExactly("1", "2");
        assertThatThrownBy(() -> write(sink("ab", "n: long")))
                .isExactlyInstanceOf(IOException.class)
                .hasMessageStartingWith("ab could be Ab or aB");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL_DRIVER"})
    void whatStandsBeforeATablesNameCanBeAnotherDatabase(Product product) throws Exception {
        databases.use(product, folder);
        databases.query("create or replace database sales");
        write(sink("sales.t", "n: long"), row("n", 1L));
        write(sink("sales.t", "n: long"), row("n", 2L));
        assertThat(databases.query("select n from sales.t")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingColumnIsFoundAndIsAddedOnlyAsAgreed(Product product) throws Exception {
        databases.use(product, folder);
        write(sink("t", "user_id: long"), row("user_id", 1L));
        // By its letters, userId matches the column of user_id too.
        TableRequirement needs = new TableRequirement(databases.table("t"))
                .field("userId", Type.STRING)
                .field("user_id", Type.LONG)
                .field("total", Type.DECIMAL);
        Shortfall lack = needs.check(Given.SECRETS, true).orElse(null);
        if (product == Product.HSQLDB) {
            assertThat(lack)
                    .as("a database in another process's memory is not asked")
                    .isNull();
        } else {
            assertThat(lack.kind()).isEqualTo(Kind.COLUMNS);
            assertThat(lack.message()).startsWith("The table t has no column for userId, total.");
            assertThat(lack.remedy()).hasSize(2).allMatch(statement -> statement.startsWith("ALTER TABLE"));
        }
        assertThat(needs.check(Given.SECRETS, false))
                .as("other workers mean their own machine")
                .isEmpty();
        assertThatThrownBy(() -> needs.addColumns(Given.SECRETS, statement -> statement.contains("userId")))
                .hasMessageContaining("no column was added");
        assertThat(databases.query("select * from t")).containsExactly("1");

        needs.addColumns(Given.SECRETS, statement -> true);
        assertThat(needs.check(Given.SECRETS, true)).isEmpty();
        assertThat(refused(
                        sink("t", "userId: string, user_id: long, total: decimal"),
                        row("userId user_id total", "u", 2L, new BigDecimal("0.5"))))
                .isEmpty();
        assertThat(databases.query("select * from t order by user_id"))
                .satisfiesExactly(
                        old -> assertThat(old).isEqualTo("1|null|null"),
                        added -> assertThat(added).matches("2\\|u\\|0\\.50*"));
    }

    @Test
    void whatNoStatementCanMendIsSaidWithNoOffer() throws Exception {
        databases.use(Product.POSTGRES, folder);
        databases.query("create table t (n bigint)");
        Map<TableRequirement, String> messages = Map.of(
                new TableRequirement(databases.table("t")).field("k", Type.LONG).upsertBy(List.of("k")),
                "a new column of the key",
                new TableRequirement(databases.table("t"))
                        .reading(List.of("n"), new WantedFields().field("x", Type.LONG)),
                "has no column for x",
                new TableRequirement(databases.table("absent")).field("n", Type.LONG),
                "There is no table absent",
                new TableRequirement(databases.table("new"))
                        .field("é".repeat(32), Type.LONG)
                        .creatingTheTable(),
                "too long for PostgreSQL",
                new TableRequirement(new SqlTable(new Database("jdbc:other:x", "", ""), "t")),
                "No JDBC driver takes jdbc:other:x");
        for (Map.Entry<TableRequirement, String> expected : messages.entrySet()) {
            Shortfall lack = expected.getKey().check(Given.SECRETS, true).orElseThrow();
            assertThat(lack.message()).contains(expected.getValue());
            assertThat(lack.remedy()).isEmpty();
        }
    }

    @Test
    void aCheckCreatesNoFile() throws Exception {
        for (Product product : List.of(Product.H2, Product.SQLITE)) {
            databases.use(product, folder);
            assertThat(new TableRequirement(databases.table("t")).check(Given.SECRETS, true))
                    .isEmpty();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource(names = "HSQLDB", mode = Mode.EXCLUDE)
    void aTableIsReadBackByItsKeyWhateverItIsCalled(Product product) throws Exception {
        databases.use(product, folder);
        SqlSink sink = sink("My \"t`; --", "Order: string, Price: decimal?, At: timestamp")
                .upsertBy(List.of("Order"));
        Instant at = Instant.parse("2024-03-31T01:30:00Z");
        assertThat(Given.readBack(sink, 2).extent()).matches("There is no such (table|database) yet.");
        assertThat(folder).isEmptyDirectory();

        write(
                sink,
                row("Order Price At", "c", null, at),
                row("Order Price At", "b", null, at),
                row("Order Price At", "a", new BigDecimal("12345678901234567.25"), at));

        WrittenRows found = Given.readBack(sink, 2);
        // SQLite holds decimals and times as text.
        String price = product == Product.SQLITE ? "\"12345678901234567.25\"" : "12345678901234567.25";
        String time = product == Product.SQLITE ? "2024-03-31T01:30" : at.toString();
        assertThat(found.rows())
                .map(json -> json.replaceFirst("(?<=[.]25)0+", ""))
                .containsExactly(
                        "{\"Order\":\"a\",\"Price\":" + price + ",\"At\":\"" + time + "\"}",
                        "{\"Order\":\"b\",\"Price\":null,\"At\":\"" + time + "\"}");
        assertThat(found.extent()).isEqualTo("The first 2 rows by Order. There are more.");
        assertThat(Given.readBack(sink, 3).extent()).isEqualTo("The table has 3 rows.");
    }

    @Test
    void anEmbeddedDatabaseIsReadBackInWholeBatchesWhileItIsWritten() throws Exception {
        databases.use(Product.H2, folder);
        SqlSink sink = sink("t", "N: long").upsertBy(List.of("N"));
        AtomicLong committed = new AtomicLong();
        AtomicBoolean reading = new AtomicBoolean(true);
        try (Sink.TransactionalWriter writer = sink.open(Given.TASK)) {
            writer.claim("w");
            FutureTask<Void> writes = new FutureTask<>(() -> {
                for (long batch = 0; reading.get() && batch < 2_000; committed.set(++batch)) {
                    writer.commit(
                            batch + 1,
                            LongStream.range(10 * batch, 10 * batch + 10)
                                    .mapToObj(n -> row("N", n))
                                    .toList());
                }
                return null;
            });
            new Thread(writes).start();
            try {
                for (int i = 0; i < 10; i++) {
                    long before = committed.get();
                    List<String> rows = Given.readBack(sink, 100_000).rows();

                    assertThat(rows.size() % 10).isZero();
                    assertThat((long) rows.size()).isGreaterThanOrEqualTo(10 * before);
                    assertThat(rows)
                            .isEqualTo(IntStream.range(0, rows.size())
                                    .mapToObj(n -> "{\"N\":" + n + "}")
                                    .toList());
                }
            } finally {
                reading.set(false);
                writes.get();
            }
        }
    }
}
