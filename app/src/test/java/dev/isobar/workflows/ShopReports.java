package dev.isobar.workflows;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** What the shop sample must write, worked out in one batch from its files, with none of Isobar's code. Money is in cents. */
final class ShopReports {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Duration GAP = Duration.ofMinutes(30);

    private record Order(long id, Instant at, long customer) {}

    private record Line(Instant at, String country, String product, long revenue, long profit) {}

    private final List<Order> orders = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private final Map<Long, Instant> payments = new HashMap<>();

    ShopReports(Path sample) throws IOException {
        Map<String, String[]> products = Files.readAllLines(sample.resolve("products.csv")).stream()
                .map(line -> line.split(",", -1))
                .collect(toMap(product -> product[0], product -> product));
        for (JsonNode order : read(sample.resolve("orders.jsonl"))) {
            Instant at = Instant.parse(order.get("at").asText());
            orders.add(new Order(
                    order.get("order_id").asLong(), at, order.at("/customer/id").asLong()));
            for (JsonNode item : order.get("items")) {
                String[] product = products.get(item.get("sku").asText());
                long quantity = item.get("qty").asLong();
                long price = cents(item.get("price").decimalValue());
                lines.add(new Line(
                        at,
                        order.at("/customer/country").asText(),
                        product[1],
                        quantity * price,
                        quantity * (price - cents(new BigDecimal(product[2])))));
            }
        }
        for (JsonNode payment : read(sample.resolve("payments.jsonl"))) {
            payments.put(
                    payment.get("order_id").asLong(),
                    Instant.parse(payment.get("at").asText()));
        }
    }

    /** The rows of a report that the topology wrote, in the form that the other methods give. */
    static List<String> written(Path report) throws IOException {
        List<String> rows = new ArrayList<>();
        for (JsonNode row : read(report)) {
            rows.add(row(row.properties().stream()
                    .map(field -> field.getKey().matches("revenue|profit")
                            ? String.valueOf(cents(field.getValue().decimalValue()))
                            : field.getValue().asText())
                    .toArray()));
        }
        return rows;
    }

    List<String> minutes() {
        return grouped(
                        lines,
                        line -> row(
                                line.country,
                                line.at.truncatedTo(ChronoUnit.MINUTES),
                                line.at.truncatedTo(ChronoUnit.MINUTES).plusSeconds(60)))
                .entrySet()
                .stream()
                .map(minute -> row(minute.getKey(), sum(minute.getValue(), Line::revenue)))
                .toList();
    }

    List<String> days() {
        return grouped(lines, line -> row(line.country, midnight(line.at, 0), midnight(line.at, 1))).entrySet().stream()
                .map(day -> row(day.getKey(), sum(day.getValue(), Line::revenue), sum(day.getValue(), Line::profit)))
                .toList();
    }

    List<String> topProducts() {
        List<String> rows = new ArrayList<>();
        grouped(lines, line -> line.at.truncatedTo(ChronoUnit.HOURS)).forEach((hour, sold) -> {
            Map<String, Long> revenue = sold.stream().collect(groupingBy(Line::product, summingLong(Line::revenue)));
            List<String> best = revenue.keySet().stream()
                    .sorted(Comparator.<String>comparingLong(product -> -revenue.get(product))
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
            for (int i = 0; i < Math.min(5, best.size()); i++) {
                rows.add(row(best.get(i), hour, hour.plusSeconds(3_600), revenue.get(best.get(i)), i + 1));
            }
        });
        return rows;
    }

    List<String> sessions() {
        List<String> rows = new ArrayList<>();
        grouped(orders, Order::customer).forEach((customer, placed) -> {
            List<Instant> times = placed.stream().map(Order::at).sorted().toList();
            for (int first = 0, last = 0; last < times.size(); last++) {
                Instant end = times.get(last).plus(GAP);
                if (last + 1 == times.size() || times.get(last + 1).isAfter(end)) {
                    rows.add(row(customer, times.get(first), end, last - first + 1));
                    first = last + 1;
                }
            }
        });
        return rows;
    }

    List<String> unpaid() {
        return orders.stream()
                .filter(order -> payments.getOrDefault(order.id, Instant.MAX).isAfter(order.at.plusSeconds(600)))
                .map(order -> row(order.id, order.at, order.customer))
                .toList();
    }

    private static Instant midnight(Instant at, int daysLater) {
        return LocalDate.ofInstant(at, BERLIN)
                .plusDays(daysLater)
                .atStartOfDay(BERLIN)
                .toInstant();
    }

    private static <T, K> Map<K, List<T>> grouped(List<T> all, Function<T, K> key) {
        return all.stream().collect(groupingBy(key));
    }

    private static long sum(List<Line> some, ToLongFunction<Line> cents) {
        return some.stream().mapToLong(cents).sum();
    }

    /** Throws for an amount that has drifted from a whole number of cents. */
    private static long cents(BigDecimal amount) {
        return amount.movePointRight(2).longValueExact();
    }

    private static String row(Object... values) {
        return Stream.of(values).map(String::valueOf).collect(joining("|"));
    }

    private static List<JsonNode> read(Path file) throws IOException {
        return JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(Files.readString(file))
                .readAll();
    }
}
