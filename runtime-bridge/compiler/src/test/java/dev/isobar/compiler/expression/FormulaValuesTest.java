package dev.isobar.compiler.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each line has a field's type, its formula, and the value as JSON or a part of the message. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FormulaValuesTest {
    private static final String VALUES = """
            decimal # qty * price # 59.70
            decimal # price * 1.19 # 23.6810
            decimal # qty * 0.1 * price # 5.970
            decimal # price * (1 + 19 / 100.0) # 23.6810
            decimal # -price + +price - -1.5 # 1.50
            decimal # price % 7 # 5.90
            decimal # 0.10 + 0.10 + 0.10 # 0.30
            decimal # qty # 3
            decimal # 1e3 # 1000
            decimal # most * price # 183545103533410038559.30
            decimal # price / 4 # 4.975
            decimal # 100 / decimal(0.1) # 1000
            decimal # decimal(1) / 3 # 0.3333333333333333333333333333333333
            decimal # 1 / decimal(1L << 60) # 0.000000000000000000867361737988403547205962240695953369140625
            decimal # (long) (qty / 2) * price # 19.90
            decimal # round(price / 3, 2) # 6.63
            decimal # round(1.005 * qty, 2) # 3.02
            decimal # round(-2.5) + round(2.5, 0, RoundingMode.HALF_EVEN) # -1
            decimal # round(price * 100, -2) # 2000
            decimal # round(ratio / 3, 2) # 0.03
            decimal # round(round(price * qty, 1) * 1.5, 1) # 89.6
            decimal # decimal(ratio) * price + decimal(" 1.5") # 3.490
            decimal # (price * qty).setScale(0, RoundingMode.UP) * 2 # 120
            decimal # qty > 5 ? price : 0 # 0
            decimal # qty > 5 ? 1 : qty > 2 ? 0.5 : price # 0.5
            decimal # price * (qty > 2 ? 0.9 : 1) # 17.910
            decimal # (qty > 2 ? 1 : price) * 2.0 # 2.0
            decimal # price * switch (customer.country) { case "DE" -> 0.19; case "FR" -> 0.2; default -> 0; } # 3.7810
            decimal # price - (discount == null ? 0 : discount) # 19.90
            decimal # Objects.requireNonNullElse(discount, 0) + Optional.ofNullable(discount).orElse(0.5) # 0.5
            decimal # Math.max(price - 20, 0) + Math.abs(-price) + price.min(1) # 20.90
            decimal? # qty > 2 ? null : qty # null
            double # (double) price * ratio # 1.99
            long # (long) (price * 2) # 39
            long? # qty > 5 ? null : 1 # 1
            long # switch (name) { case "a" -> 1; default -> 2; } # 2
            boolean # price > 10 && 20 >= price && price < qty * 7 && !(price <= -1.5) # true
            boolean # price == 19.9 && price != 20 && price == decimal("19.900") && price.equals(decimal(19.9)) # true
            boolean # discount == null && discount != price && !Objects.equals(price, discount) # true
            boolean # List.of(1, price * 1.0).contains(19.9) # true
            boolean # List.of(1, 3).contains(qty) && Set.of(qty, most).contains(3) && List.of(2.0).contains(2) # true
            boolean # List.of(1, 2).contains(qty) || List.of(most).contains(most - 1) || List.of(3).contains(3.5) # false
            boolean # items.stream().map(item -> item.stock).toList().contains(7) && Set.of(price, 1).contains(1.0) # true
            list<long> # List.of(List.of(qty, 3L).indexOf(3), List.of(3, 3).lastIndexOf(qty), List.of(qty).indexOf(4)) # [0,1,-1]
            long # List.of(tiny, price).indexOf(19.9) + name.indexOf("a") + name.lastIndexOf('a') # 60
            decimal # decimal(2e23d) # 200000000000000000000000.0
            string # "at " + tiny + " " + discount + " " + price * qty # "at 0.00000001 null 59.70"
            string # tiny.toString() + String.valueOf(tiny) + new StringBuilder().append(tiny) # "0.000000010.000000010.00000001"
            string # Stream.of(tiny).map(String::valueOf).collect(Collectors.joining()) # "0.00000001"
            string # "" + items.get(1) # "{\\"sku\\":\\"b\\",\\"qty\\":1,\\"price\\":0.500,\\"stock\\":null}"

            string # customer.country + customer.address.city.toUpperCase() # "DEBONN"
            boolean # customer.country == "DE" && customer.email == null && customer.tags.contains("new") # true
            string # Objects.requireNonNullElse(customer.email, "none") # "none"
            string? # customer.email # null
            long # items.size() + items.get(0).qty # 4
            decimal # items.get(0).price * items.get(0).qty # 0.20
            decimal # items.stream().map(item -> item.qty * item.price).sum() # 0.700
            decimal # round(items.stream().filter(item -> item.price > 0.2).map(item -> item.price * 2).map(x -> x + 1).sum() / 3, 2) # 0.67
            decimal # items.stream().map(item -> item.price).reduce(0, (sum, next) -> sum + next) # 0.600
            decimal # items.stream().map(item -> { var sum = item.price; sum += 1; return sum; }).max(Comparator.naturalOrder()).orElse(0) # 1.500
            long # items.stream().mapToLong(item -> item.qty).sum() + items.stream().map(item -> item.qty).sum() # 6
            long # Stream.of(price, price * 1.0).distinct().count() # 1
            boolean # items.stream().anyMatch(item -> item.sku == "b" && item.price == 0.5) # true
            boolean # items.get(0) == items.get(0) && items.get(0) != items.get(1) && items == items # true
            boolean # customer.tags.remove("new") && customer.tags.contains("new") # true

            boolean # day > "2024-02-28" && day <= LocalDate.of(2024, 2, 29) && day == "2024-02-29" && !(day < day) # true
            boolean # at >= "2024-02-29T23:30:00Z" && at < at.plusMillis(1) && Duration.between(at, at) < Duration.ofDays(1) # true
            date # LocalDate.ofInstant(at, ZoneId.of("Europe/Berlin")) # "2024-03-01"
            date # qty > 2 ? "2025-01-31" : day # "2025-01-31"
            bytes # name.substring(0, 3).getBytes(java.nio.charset.StandardCharsets.UTF_8) # "YWFh"
            boolean # key == Bytes.fromBase64("AQI=") && key.length() == 2 # true
            list<string> # "a,b".split(",") # ["a","b"]
            list<long> # List.of(1, qty) # [1,3]
            list<decimal> # List.of(1, 0.10) # [1,0.10]
            list<decimal> # items.stream().map(item -> item.price * 2) # [0.20,1.000]
            record<city: string> # customer.address # {"city":"Bonn"}
            record<n: long, total: decimal, note: string?> # record(1, qty * 0.5, null) # {"n":1,"total":1.5,"note":null}
            record<to: record<n: double>> # record(record(qty)) # {"to":{"n":3.0}}
            list<record<sku: string, total: decimal>> # items.stream().map(item -> record(item.sku, item.qty * item.price)) # [{"sku":"a","total":0.20},{"sku":"b","total":0.500}]

            long # new ArrayList<Long>((int) qty + 1) { long twice() { return qty * 2; } }.twice() # 6
            long # switch ((int) qty) { case 1 + 2 -> qty /* + */ + 1; case -1 -> 0; default -> { yield -qty; } } # 4
            long # Stream.of(1, 2).collect(Collectors.toMap(x -> 0, x -> x, Integer::sum)).get(0) # 3
            decimal # price * (customer.email == null ? 1.19 : 1) // with tax # 23.6810
            decimal # items.stream().map(item -> item.qty > 1 ? item.price * 0.9 : 0).sum() # 0.090
            boolean # items.stream().sorted(Comparator.comparing(item -> -item.price)).findFirst().get().sku == "b" # true
            long # (qty - 2) * (1000*60*60*24*365) # 31536000000
            long # Integer.MAX_VALUE + 1 + (1 << 40) + 3000000000 # 1104659111424
            long # at.plusMillis(1000 * 60 * 60 * 24 * 30).toEpochMilli() - at.toEpochMilli() # 2592000000
            long # -qty / 2 + -qty % 2 + (int) 2.9 + (byte) 0xFF + Math.round(ratio * 15) # 1
            string # name.substring(name.length() - 2, (int) qty * 20) + (char) ('a' + qty) # "aad"
            string # "a1b22".replaceAll("\\\\d+", "-").replaceFirst("[a-z]+", "x") + "a  b".split("\\\\s+", 2)[1] # "x-b-b"
            boolean # !"é".matches("\\\\w+") && Pattern.compile("a+").matcher(name).find() # true
            """;

    private static final String REJECTED = """
            long # most * 2 # long overflow
            long # most + 1 # long overflow
            long # least - 1 # long overflow
            long # -least # long overflow
            long # Math.abs(least) # Overflow
            long # least / -1 # long overflow
            long # Math.floorDiv(least, -1) # long overflow
            long # qty << 62 # long overflow
            long # name.length() * 1000000000 # integer overflow
            long # (int) most # integer overflow
            long # (short) (qty * 20000) # short overflow
            long # Long.valueOf(most).intValue() # integer overflow
            long # Stream.of(most).mapToInt(Long::intValue).sum() # integer overflow
            long # (long) (ratio * 1e30) # does not fit a long
            long # Math.round(ratio * 1e30) # does not fit a long
            long # (long) (price * most) # long overflow
            long # LongStream.of(most, 1).sum() # long overflow
            long # Stream.of(most, 1L).reduce(0L, Long::sum) # long overflow
            long # Stream.of(most, 1L).collect(Collectors.summingLong(x -> x)) # long overflow
            long # Stream.of(most).map(x -> { long y = x; y += 1; return y; }).findFirst().get() # long overflow
            double # most * 2 * ratio # long overflow
            decimal # price / (qty - 3) # / by zero
            decimal # price.pow(80) # 100 digits on each side
            list<decimal> # List.of(price.pow(80)) # 100 digits on each side
            decimal # decimal(name) # is not a decimal
            decimal # decimal(ratio / 0) # Infinity cannot be a decimal
            decimal # price - discount # out: discount has no value here. Test discount != null before using it
            decimal # discount * 2 # out: discount has no value here
            decimal # round(discount / 2, 2) # out: discount has no value here
            boolean # discount == 0 # out: discount has no value here
            boolean # day < due # out: due has no value here
            long # customer.email.length() # out: customer.email has no value here. Test customer.email != null before using it
            boolean # customer.email.matches("a+") # out: customer.email has no value here
            string # seller.city # out: seller has no value here
            long # items.get(1).stock + 1 # out: items.get(1).stock has no value here
            long # items.stream().mapToLong(item -> item.stock).sum() # out: item.stock has no value here
            string # customer.email # the expression gave null, and the field is not optional
            list<long> # items.stream().map(item -> item.stock) # an item of the list is not optional
            record<mail: string> # record(customer.email) # mail is not optional
            boolean # name.matches("(.*a){25}b") # backtracks too much
            string # name.replaceAll("(.*a){25}b", "") # backtracks too much
            string # name.replaceFirst("(.*a){25}b", "") # backtracks too much
            list<string> # name.split("(.*a){25}b") # backtracks too much
            boolean # Pattern.compile("(.*a){25}b").matcher(name).find() # backtracks too much
            boolean # Stream.of(name).anyMatch(Pattern.compile("(.*a){25}b").asPredicate()) # backtracks too much
            boolean # name.repeat(10000).matches("(a|b)*") # backtracks too much
            """;

    private static final String REFUSED = """
            decimal # price * ratio # ratio is a double, which is not exact
            boolean # price > ratio * 2 # ratio is a double
            decimal # qty > 2 ? price : Math.sqrt(2) # Math.sqrt(2) is a double
            decimal # price * 1.19d # 1.19d is a double
            decimal # ratio # ratio is a double
            double # qty * price # Make the field a decimal
            long # price # Make the field a decimal
            decimal # qty / 100 # Write decimal(qty) / 100 to keep it
            decimal # price * (1 + 19 / 100) # 19 / 100 divides whole numbers
            decimal # Math.round(price) # Write round(x, 2)
            decimal # round(name, 2) # round needs a number
            decimal # price * 1e200 # out of range
            decimal # price * name # bad operand types
            boolean # price.equals(19.9) # never true between BigDecimal and Double
            boolean # List.of(19.9).contains(price) # never finds a decimal
            boolean # List.of(day).contains("2024-02-29") # never finds a value of type String among items of type LocalDate
            boolean # customer.tags.contains(qty) # never finds a value of type Long among items of type String
            boolean # day < at # A date is in no zone
            boolean # day < "29.2.2024" # must be a date
            string # customer.address.town # variable town; location: variable address of type record<city: string>
            record<town: string> # customer.address # record<city: string> cannot be converted to record<town: string>
            record<a: long, b: long> # record(1) # a value for each of a, b
            long # Long.MAX_VALUE + 1 # too large for a long
            string # (String) $any() # cannot find symbol
            object # new dev.isobar.components.compute.Compute(null) # cannot use
            """;

    private static final String ITEM = "record<sku: string, qty: long, price: decimal, stock: long?>";
    private static final Schema SCOPE = Schema.of(
            Field.of("qty", "long"),
            Field.of("most", "long"),
            Field.of("least", "long"),
            Field.of("ratio", "double"),
            Field.of("price", "decimal"),
            Field.of("tiny", "decimal"),
            Field.of("discount", "decimal?"),
            Field.of("name", "string"),
            Field.of("day", "date"),
            Field.of("due", "date?"),
            Field.of("at", "timestamp"),
            Field.of("key", "bytes"),
            Field.of(
                    "customer",
                    "record<country: string, email: string?, address: record<city: string>?, tags: list<string>>"),
            Field.of("seller", "record<city: string>?"),
            Field.of("items", "list<" + ITEM + ">"));
    private static final Row ORDER = new Row(
            SCOPE.names(),
            Arrays.asList(
                    3L,
                    Long.MAX_VALUE,
                    Long.MIN_VALUE,
                    0.1,
                    new BigDecimal("19.90"),
                    new BigDecimal("0.00000001"),
                    null,
                    "a".repeat(60),
                    LocalDate.of(2024, 2, 29),
                    null,
                    Instant.parse("2024-02-29T23:30:00Z"),
                    Bytes.of(new byte[] {1, 2}),
                    new Row(
                            List.of("country", "email", "address", "tags"),
                            Arrays.asList("DE", null, new Row(List.of("city"), List.of("Bonn")), List.of("new"))),
                    null,
                    List.of(item("a", 2L, new BigDecimal("0.10"), 7L), item("b", 1L, new BigDecimal("0.500"), null))));

    record Case(Expression expression, String expected) {
        @Override
        public String toString() {
            return expression.text();
        }
    }

    private CompiledFormulas formulas;

    private static Row item(Object... values) {
        return new Row(((Type.RecordOf) Type.of(ITEM)).names(), Arrays.asList(values));
    }

    private static Stream<Case> cases(String table) {
        return table.lines().filter(line -> !line.isEmpty()).map(line -> {
            String[] cells = line.split(" # ", -1);
            Field field = Field.of("out", cells[0]);
            return new Case(new Expression(ResolvedText.of(cells[1]), SCOPE, field.type(), field.optional()), cells[2]);
        });
    }

    static Stream<Case> values() {
        return cases(VALUES);
    }

    static Stream<Case> rejected() {
        return cases(REJECTED);
    }

    static Stream<Case> refused() {
        return cases(REFUSED);
    }

    @BeforeAll
    void compile(@TempDir Path classes) throws IOException {
        formulas = new CompiledFormulas(
                cases(VALUES + REJECTED + REFUSED).map(Case::expression).toList(), classes);
    }

    @AfterAll
    void close() throws IOException {
        formulas.close();
    }

    @ParameterizedTest
    @MethodSource("values")
    void aFormulaGivesItsValue(Case formula) throws Exception {
        Object value = formulas.value(formula.expression(), ORDER);

        assertThat(JsonRows.text(value)).isEqualTo(formula.expected());
        if (value instanceof List) {
            assertThat(value).isExactlyInstanceOf(ArrayList.class);
        }
    }

    @ParameterizedTest
    @MethodSource("rejected")
    void aRecordWithNoRightAnswerIsRejected(Case formula) {
        assertThatThrownBy(() -> formulas.value(formula.expression(), ORDER))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining(formula.expected());
    }

    @ParameterizedTest
    @MethodSource("refused")
    void whatWouldBeInexactOrWrongIsRefusedByTheCheck(Case formula) {
        assertThat(formulas.result(formula.expression()))
                .isInstanceOfSatisfying(
                        ExpressionResult.Invalid.class,
                        invalid -> assertThat(invalid.message()).contains(formula.expected()));
    }

    @Test
    void theJavaIsWhatOneWouldWriteByHand() {
        assertThat(Stream.of("qty * price", "price * 1.19", "round(price / 3, 2)", "qty > 5 ? price : 0")
                        .map(text -> formulas.result(new Expression(text, SCOPE, Type.DECIMAL)))
                        .map(result -> ((ExpressionResult.Valid) result).java().text()))
                .containsExactly(
                        "BigDecimal.valueOf(qty).multiply(price)",
                        "price.multiply(new BigDecimal(\"1.19\"))",
                        "DecimalMath.round(DecimalMath.divide(price, BigDecimal.valueOf(3)), 2)",
                        "qty > 5 ? price : BigDecimal.ZERO");
    }
}
