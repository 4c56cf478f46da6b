package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.input.AdEvents;
import dev.isobar.benchmarks.input.Checksum;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Orders;
import dev.isobar.benchmarks.input.Payments;
import dev.isobar.benchmarks.input.RowHashes;
import dev.isobar.benchmarks.input.Visits;
import java.util.HashMap;
import java.util.Map;

/** Works out a job's results from the records' numbers, with no parsing, no windows to close and none of a side's code. */
record ExpectedResults(Map<String, String> campaignsByAd, Visits visits) {
    private record Window(String campaign, long start) {}

    /** For the first {@code records} of each of the job's streams. */
    Checksum of(Job job, long records) {
        return switch (job) {
            case AD_CAMPAIGNS -> views(records);
            case RUNNING_COUNT -> counts(records);
            case WINDOWED_JOIN -> pairs(records);
        };
    }

    private Checksum views(long records) {
        Map<Window, Long> views = new HashMap<>();
        for (long number = 0; number < records; number++) {
            String campaign =
                    AdEvents.action(number).equals("view") ? campaignsByAd.get("ad-" + AdEvents.ad(number)) : null;
            if (campaign != null) {
                views.merge(new Window(campaign, windowOf(number)), 1L, Long::sum);
            }
        }
        Checksum all = Checksum.EMPTY;
        for (Map.Entry<Window, Long> row : views.entrySet()) {
            all = all.plus(RowHashes.views(row.getKey().campaign(), row.getKey().start(), row.getValue()));
        }
        return all;
    }

    private Checksum counts(long records) {
        int[] counts = new int[visits.users()];
        Checksum all = Checksum.EMPTY;
        for (long number = 0; number < records; number++) {
            all = all.plus(RowHashes.count(visits.user(number), ++counts[visits.userNumber(number)]));
        }
        return all;
    }

    private static Checksum pairs(long records) {
        Checksum all = Checksum.EMPTY;
        for (long payment = 0; payment < records; payment++) {
            long order = Payments.order(payment);
            if (windowOf(order) == windowOf(payment)) {
                all = all.plus(
                        RowHashes.pair(order, Orders.amount(order), Payments.method(payment), Payments.paid(payment)));
            }
        }
        return all;
    }

    private static long windowOf(long number) {
        return Job.windowStart(Job.timeOf(number));
    }
}
