package dev.isobar.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The Storm config of a topology or of one component, by key, in the order written. A key that is absent has its default. */
public record Settings(Map<String, ConfigValue> values) {
    public static final Settings DEFAULT = new Settings(Map.of());

    public static final String ACKERS = "topology.acker.executors";
    /** Isobar's own key: false gives each step a bolt of its own. */
    public static final String FUSION = "isobar.fusion";

    /** False sends each record as a tuple of its own, whatever the load. */
    public static final String BUNDLES = "isobar.bundles";

    /** On a source, or on the topology for all its sources. */
    public static final String PACED_BY_ACKS = "isobar.source.paced.by.acks";

    /** False leaves the probe off. */
    public static final String PROBE = "isobar.probe";

    public static final String CPU_PERCENT = "topology.component.cpu.pcore.percent";
    public static final String HEAP_MEGABYTES = "topology.component.resources.onheap.memory.mb";

    /** The keys that Isobar always sets for a topology, each to a whole number from 1 to {@link #max()}. */
    public enum Setting {
        WORKERS("topology.workers", "Workers", "The number of JVMs that share the executors.", 1, 1_000),
        MAX_PENDING(
                "topology.max.spout.pending",
                "Max pending",
                "The most tuples that one spout task has under way. Under load a tuple can be a bundle of records.",
                1_000,
                1_000_000),
        MESSAGE_TIMEOUT(
                "topology.message.timeout.secs",
                "Timeout (s)",
                "A record that is not acked in this time is replayed.",
                30,
                86_400);

        private final String key;
        private final String label;
        private final String help;
        private final int fallback;
        private final int max;

        Setting(String key, String label, String help, int fallback, int max) {
            this.key = key;
            this.label = label;
            this.help = help;
            this.fallback = fallback;
            this.max = max;
        }

        /** Its name in Storm's config. */
        public String key() {
            return key;
        }

        public String label() {
            return label;
        }

        public String help() {
            return help;
        }

        public int max() {
            return max;
        }

        public boolean allows(ConfigValue value) {
            return value instanceof ConfigValue.Whole whole && whole.number() >= 1 && whole.number() <= max;
        }
    }

    /** What happens to a record that is lost or fails on its way. */
    public enum Guarantee {
        /** Named after Storm's delivery. Replay filters and checkpoints make the results exact on top of it. */
        EXACTLY_ONCE(
                "Exactly once",
                "Every record is tracked, replayed if it fails, and counts once in the results. A card that cannot keep to"
                        + " this says so."),
        AT_MOST_ONCE(
                "At most once",
                "Nothing is tracked or replayed, which is faster. A crash loses the records under way.");

        private final String label;
        private final String help;

        Guarantee(String label, String help) {
            this.label = label;
            this.help = help;
        }

        public String label() {
            return label;
        }

        public String help() {
            return help;
        }
    }

    public Settings {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    public Optional<ConfigValue> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    /** The setting's value, or its default if the value is missing or out of range. */
    public int get(Setting setting) {
        return get(setting.key)
                .filter(setting::allows)
                .map(value -> (int) ((ConfigValue.Whole) value).number())
                .orElse(setting.fallback);
    }

    public Settings with(String key, ConfigValue value) {
        Map<String, ConfigValue> all = new LinkedHashMap<>(values);
        all.put(key, value);
        return new Settings(all);
    }

    public Settings without(String key) {
        Map<String, ConfigValue> all = new LinkedHashMap<>(values);
        all.remove(key);
        return new Settings(all);
    }

    public Settings with(Setting setting, int value) {
        return value == setting.fallback ? without(setting.key) : with(setting.key, new ConfigValue.Whole(value));
    }

    public boolean allowsBundles() {
        return !get(BUNDLES).equals(Optional.of(new ConfigValue.Flag(false)));
    }

    public boolean allowsFusion() {
        return !get(FUSION).equals(Optional.of(new ConfigValue.Flag(false)));
    }

    /** Storm tracks tuples unless there are no ackers. */
    public Guarantee guarantee() {
        return get(ACKERS).equals(Optional.of(new ConfigValue.Whole(0)))
                ? Guarantee.AT_MOST_ONCE
                : Guarantee.EXACTLY_ONCE;
    }

    public Settings with(Guarantee guarantee) {
        if (guarantee == guarantee()) {
            return this;
        }
        return guarantee == Guarantee.AT_MOST_ONCE ? with(ACKERS, new ConfigValue.Whole(0)) : without(ACKERS);
    }
}
