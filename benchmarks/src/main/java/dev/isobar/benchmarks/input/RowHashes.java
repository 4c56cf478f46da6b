package dev.isobar.benchmarks.input;

/** The hash of each job's result row. */
public final class RowHashes {
    private RowHashes() {}

    public static long views(String campaign, long windowStart, long views) {
        return with(with(Noise.mix(campaign.hashCode()), windowStart), views);
    }

    public static long count(String user, long count) {
        return with(Noise.mix(user.hashCode()), count);
    }

    public static long pair(long order, long amount, String method, long paid) {
        return with(with(with(Noise.mix(order), amount), method.hashCode()), paid);
    }

    private static long with(long hash, long value) {
        return Noise.mix(hash + value);
    }
}
