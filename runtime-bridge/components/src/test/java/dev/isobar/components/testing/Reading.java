package dev.isobar.components.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Reads a source with splits as its host does, and fails where it breaks the contract. */
public final class Reading implements AutoCloseable {
    public final List<Source.Good> goods = new ArrayList<>();
    public final List<Source.Bad> bads = new ArrayList<>();
    public final List<String> losses = new ArrayList<>();
    public final List<String> outages = new ArrayList<>();

    private final Source.Records records;
    private final Map<String, Long> next = new HashMap<>();
    private final Map<String, NavigableMap<Long, String>> cursors = new HashMap<>();
    private final Map<String, Boolean> caughtUp = new HashMap<>();
    private boolean declared;

    public Reading(Source.Records records) {
        this.records = records;
    }

    public static Reading of(Source source, Task task, Source.Start start) throws IOException {
        return new Reading(source.open(task, start));
    }

    public static Reading of(Source source, Source.Start start) throws IOException {
        return of(source, Given.TASK, start);
    }

    public static Reading of(Source source) throws IOException {
        return of(source, Source.Start.CLEAN);
    }

    public Reading until(BooleanSupplier condition) throws Exception {
        List<AssertionError> breaches = new ArrayList<>();
        Await.until(() -> {
            while (breaches.isEmpty() && !condition.getAsBoolean()) {
                Source.Item item = records.next().orElseThrow();
                assertThat(item)
                        .as("after %d records, %s, %s", goods.size(), losses, outages)
                        .isNotInstanceOf(Source.Idle.class);
                try {
                    take(item);
                } catch (AssertionError breach) {
                    breaches.add(breach);
                }
            }
        });
        assertThat(breaches).isEmpty();
        return this;
    }

    /** Until it has so many good records in all, and says that no more are waiting. */
    public Reading untilCaughtUp(int count) throws Exception {
        return until(() -> goods.size() >= count && isCaughtUp());
    }

    public boolean isCaughtUp() {
        return declared && !caughtUp.containsValue(false);
    }

    private void take(Source.Item item) {
        if (item instanceof Source.Good good) {
            pass(good.split(), good.position());
            goods.add(good);
        } else if (item instanceof Source.Bad bad) {
            pass(bad.split(), bad.position());
            bads.add(bad);
        } else if (item instanceof Source.Splits splits) {
            declared = true;
            caughtUp.clear();
            splits.splits().forEach(this::declare);
        } else if (item instanceof Source.Loss loss) {
            losses.add(loss.message());
        } else if (item instanceof Source.Outage outage) {
            outages.add(outage.failure().getMessage());
        }
    }

    private void declare(Source.Split split) {
        long position = split.next().position();
        assertThat(position).isGreaterThanOrEqualTo(next.getOrDefault(split.name(), 0L));
        next.put(split.name(), position);
        cursors.computeIfAbsent(split.name(), name -> new TreeMap<>())
                .put(position, split.next().cursor());
        caughtUp.put(split.name(), split.caughtUp());
    }

    private void pass(String split, long position) {
        assertThat(caughtUp).containsKey(split);
        assertThat(position).isGreaterThanOrEqualTo(next.get(split));
        next.put(split, position + 1);
        caughtUp.put(split, false);
    }

    /** The first value of each good record. */
    public List<Object> values() {
        return goods.stream().map(good -> good.values().get(0)).toList();
    }

    /** What the host saves once all that was read is acked. */
    public Source.Start saved() {
        return start(next);
    }

    /** What it saves if the good record with this index is the first in its split that is not acked. */
    public Source.Start savedBefore(int index) {
        Map<String, Long> positions = new HashMap<>(next);
        positions.put(goods.get(index).split(), goods.get(index).position());
        return start(positions);
    }

    private Source.Start start(Map<String, Long> positions) {
        return new Source.Start(
                positions.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                split -> new Source.Offset(
                                        split.getValue(),
                                        cursors.get(split.getKey())
                                                .floorEntry(split.getValue())
                                                .getValue()))),
                false);
    }

    /** The source's lag by name, once the records before these offsets are acked. */
    public Map<String, Long> lag(Source.Start acked) throws IOException {
        Map<String, Long> positions = new HashMap<>();
        acked.offsets().forEach((split, offset) -> positions.put(split, offset.position()));
        return records.lag(positions).stream().collect(Collectors.toMap(Source.Lag::name, Source.Lag::amount));
    }

    public Source.Start commit(Source.Start saved) {
        saved.offsets().forEach((split, offset) -> records.commit(split, offset.position()));
        return saved;
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
