package dev.isobar.cluster.health;

import dev.isobar.cluster.vitals.SplitLag;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One source's total lag over the last minute or so, in a few samples. */
final class LagTrend {
    private static final Duration SPACING = Duration.ofSeconds(10);
    private static final Duration SPAN = Duration.ofMinutes(1);
    private static final int LEAST_SAMPLES = 4;
    private static final long LEAST_RECORDS = 100;
    private static final long LEAST_BYTES = 1 << 16;

    private record Sample(Instant at, long lag, long acked) {}

    private final List<Sample> samples = new ArrayList<>();
    private SplitLag.Unit unit = SplitLag.Unit.RECORDS;

    void add(Instant at, List<SplitLag> splits, long acked) {
        if (splits.isEmpty() || (!samples.isEmpty() && acked < last(0).acked())) {
            samples.clear();
        }
        if (splits.isEmpty() || (!samples.isEmpty() && at.isBefore(last(0).at().plus(SPACING)))) {
            return;
        }
        unit = splits.get(0).unit();
        samples.add(new Sample(at, splits.stream().mapToLong(SplitLag::lag).sum(), acked));
        while (samples.size() > LEAST_SAMPLES && !samples.get(1).at().plus(SPAN).isAfter(at)) {
            samples.remove(0);
        }
    }

    /** Whether it has fallen by more than it varies in a source that keeps up. */
    boolean isShrinking() {
        return samples.size() > 1 && last(1).lag() - last(0).lag() > (last(0).acked() - last(1).acked()) / 10;
    }

    /** The growth in words, if the lag has risen with each sample. */
    Optional<String> growth() {
        if (samples.size() < LEAST_SAMPLES) {
            return Optional.empty();
        }
        Sample first = samples.get(0);
        Duration span = Duration.between(first.at(), last(0).at());
        for (int i = 1; i < samples.size(); i++) {
            if (samples.get(i).lag() <= samples.get(i - 1).lag()) {
                return Optional.empty();
            }
        }
        boolean records = unit == SplitLag.Unit.RECORDS;
        // With fewer records behind than were acked since, it may have caught up between two bursts.
        boolean neverCaughtUp = !records || last(1).lag() > last(0).acked() - last(1).acked();
        if (span.compareTo(SPAN) < 0
                || !neverCaughtUp
                || last(0).lag() - first.lag() < (records ? LEAST_RECORDS : LEAST_BYTES)) {
            return Optional.empty();
        }
        return Optional.of("its lag has grown by %s in %s, to %s"
                .formatted(
                        amount(last(0).lag() - first.lag(), unit), ReasonText.span(span), amount(last(0).lag(), unit)));
    }

    static String amount(long lag, SplitLag.Unit unit) {
        return ReasonText.count(lag, unit == SplitLag.Unit.RECORDS ? "record" : "byte");
    }

    private Sample last(int back) {
        return samples.get(samples.size() - 1 - back);
    }
}
