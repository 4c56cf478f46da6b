package dev.isobar.components.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Waits on a condition. */
public final class Await {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Await() {}

    /** Statements that fail until the condition holds. */
    public interface Check {
        void run() throws Exception;
    }

    /** Fails with the check's last failure if it does not pass in time. */
    public static void until(Check check) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                check.run();
                return;
            } catch (AssertionError | Exception notYet) {
                if (notYet instanceof InterruptedException || System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
                Thread.sleep(50);
            }
        }
    }

    /** The next items of a source, outages and losses included, but not its splits. */
    public static List<Source.Item> items(Source.Records records, int count) throws Exception {
        List<Source.Item> items = new ArrayList<>();
        until(() -> {
            while (items.size() < count) {
                Source.Item item = records.next().orElseThrow();
                if (item instanceof Source.Idle) {
                    break;
                }
                if (!(item instanceof Source.Splits)) {
                    items.add(item);
                }
            }
            assertThat(items).hasSize(count);
        });
        return items;
    }

    /** The first value of each of a source's next records. */
    public static List<Object> values(Source.Records records, int count) throws Exception {
        return items(records, count).stream()
                .map(item -> item instanceof Source.Good good ? good.values().get(0) : item)
                .toList();
    }
}
