package dev.isobar.app.cli;

import dev.isobar.components.testing.KafkaBroker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends the same sales to several topics, ten a second to each partition, and works out their totals by itself. */
final class SalesFeed implements AutoCloseable {
    private static final int PARTITIONS = 2;

    private record Sale(String shop, Instant at, long price) {
        ProducerRecord<String, String> to(String topic, int partition) {
            return new ProducerRecord<>(
                    topic, partition, null, "{\"shop\":\"%s\",\"at\":\"%s\",\"price\":%d}".formatted(shop, at, price));
        }
    }

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Random random = new Random(17);
    private final List<Sale> sales = new ArrayList<>();
    private final Instant start = Instant.parse("2020-01-01T00:00:00Z");
    private final KafkaBroker kafka;
    private final List<String> topics;
    private final KafkaProducer<String, String> producer;

    SalesFeed(KafkaBroker kafka, List<String> topics) throws Exception {
        this.kafka = kafka;
        this.topics = topics;
        for (String topic : topics) {
            kafka.createTopic(topic, PARTITIONS);
        }
        producer = producer(Map.of("bootstrap.servers", kafka.servers(), "max.in.flight.requests.per.connection", 1));
        var unused = timer.scheduleWithFixedDelay(this::sell, 0, 100, TimeUnit.MILLISECONDS);
    }

    /** Leaves a transaction open in the partition, so that nothing after it can be read. Closing aborts it. */
    AutoCloseable block(String topic, int partition) throws Exception {
        KafkaProducer<String, String> hanging = producer(Map.of(
                "bootstrap.servers",
                kafka.servers(),
                "transactional.id",
                "hanging",
                "transaction.timeout.ms",
                900_000));
        hanging.initTransactions();
        hanging.beginTransaction();
        hanging.send(new Sale("aborted", start, 1).to(topic, partition)).get();
        return () -> {
            try (hanging) {
                hanging.abortTransaction();
            }
        };
    }

    /** Ends with sales that close every earlier window. Gives the earlier ones' rows, as {@code second|shop|n|total}. */
    List<String> finish() throws Exception {
        timer.shutdown();
        timer.awaitTermination(1, TimeUnit.MINUTES);
        for (int partition = 0; partition < PARTITIONS; partition++) {
            send(new Sale("last", start.plusSeconds(86_400), 1), partition);
        }
        producer.flush();
        return sales.stream()
                .collect(Collectors.groupingBy(
                        sale -> sale.at().getEpochSecond() + "|" + sale.shop(),
                        Collectors.summarizingLong(Sale::price)))
                .entrySet()
                .stream()
                .map(row -> row.getKey() + "|" + row.getValue().getCount() + "|"
                        + row.getValue().getSum())
                .toList();
    }

    @Override
    public void close() {
        timer.shutdownNow();
        producer.close();
    }

    private void sell() {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            Sale sale =
                    new Sale("shop-" + random.nextInt(3), start.plusMillis(50L * sales.size()), random.nextInt(999));
            sales.add(sale);
            send(sale, partition);
        }
    }

    private void send(Sale sale, int partition) {
        for (String topic : topics) {
            var unused = producer.send(sale.to(topic, partition));
        }
    }

    private static KafkaProducer<String, String> producer(Map<String, Object> settings) {
        return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }
}
