package dev.isobar.compiler.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The partitions of a topic, with all that will ever arrive in them. They differ in pace and in how old their times are. */
final class Topic {
    static final List<String> FIELDS = List.of("n", "at", "k", "v", "text");
    static final List<String> KEYS = List.of("a", "b", "c", "d", "e");
    static final List<String> TEXTS = List.of("x", "y", "x y", "y x y");

    /** No record is further behind an earlier one of its partition. */
    static final int LATENESS_MILLIS = 3_000;

    /** All records arrive well within the minute after which a quiet partition no longer holds windows back. */
    static final int ARRIVALS_MILLIS = 10_000;

    /** These are there from the start, since windows wait only a few seconds for a partition that has never had any. */
    private static final int FIRST_RECORDS = 8;

    record Message(long offset, long arrival, boolean readable, Values values) {}

    final Map<String, List<Message>> partitions = new TreeMap<>();
    private final Map<String, Long> committed = new HashMap<>();

    Topic(String name, World world) {
        Random random = world.random;
        // Recent times or old ones, either of which start half a minute before a change of the clocks.
        long epoch = Timeline.START.toEpochMilli()
                - 120_000
                - (random.nextBoolean() ? 0 : Duration.ofDays(154).toMillis());
        long n = 0;
        for (int partition = random.nextInt(3); partition >= 0; partition--) {
            List<Message> messages = new ArrayList<>();
            int count = FIRST_RECORDS + random.nextInt(20);
            int future = world.faults.strikes(Fault.RECORD_FROM_THE_FUTURE, 0.4) ? random.nextInt(count) : -1;
            int span = random.nextInt(4) == 0 ? 1 : ARRIVALS_MILLIS;
            long[] arrivals = random.longs(count, 0, span).sorted().toArray();
            Arrays.fill(arrivals, 0, FIRST_RECORDS, 0);
            long offset = random.nextInt(3) * 1_000L;
            long time = epoch + random.nextInt(3) * 20_000L;
            String split = name + "-" + partition;
            for (int i = 0; i < count; i++, n++) {
                offset += random.nextInt(8) == 0 ? 3 : 1;
                time += random.nextInt(3_000);
                long at = i == future ? ahead(i, time) : time - random.nextInt(LATENESS_MILLIS);
                messages.add(new Message(
                        offset,
                        arrivals[i],
                        random.nextInt(40) > 0,
                        new Values(Map.of(
                                "n",
                                n,
                                "at",
                                Instant.ofEpochMilli(at),
                                "k",
                                KEYS.get(random.nextInt(KEYS.size())),
                                "v",
                                1L + random.nextInt(50),
                                "text",
                                TEXTS.get(random.nextInt(TEXTS.size())),
                                Values.SPLIT,
                                split,
                                Values.LINE,
                                n + 1))));
            }
            partitions.put(split, messages);
        }
    }

    /** An old time that is merely far ahead of its neighbours can be doubted only while others follow it at once. */
    private static long ahead(int index, long time) {
        return (index < FIRST_RECORDS / 2 ? time : Timeline.START.toEpochMilli())
                + Duration.ofHours(9).toMillis();
    }

    Stream<Message> messages() {
        return partitions.values().stream().flatMap(List::stream);
    }

    boolean isAllBefore(Map<String, Long> offsets) {
        return partitions.entrySet().stream()
                .allMatch(partition -> partition
                                .getValue()
                                .get(partition.getValue().size() - 1)
                                .offset()
                        < offsets.getOrDefault(partition.getKey(), 0L));
    }

    void commit(String partition, long offset) {
        committed.put(partition, offset);
    }

    /** The consumer group's offset. */
    long committed(String partition) {
        return committed.getOrDefault(partition, 0L);
    }
}
