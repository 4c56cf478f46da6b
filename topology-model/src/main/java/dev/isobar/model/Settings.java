package dev.isobar.model;

import java.util.HashMap;
import java.util.Map;

/** The topology's config. A setting that the user has not changed has its default. */
public record Settings(Map<Setting, Integer> changed) {
    public static final Settings DEFAULT = new Settings(Map.of());

    /** A whole number from 1 to {@link #max()}. */
    public enum Setting {
        WORKERS("topology.workers", "Workers", "The number of JVMs that share the executors.", 1, 1_000),
        MAX_PENDING(
                "topology.max.spout.pending",
                "Max pending",
                "The most records that one spout task has under way.",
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
    }

    public Settings {
        changed = Map.copyOf(changed);
    }

    public int get(Setting setting) {
        return changed.getOrDefault(setting, setting.fallback);
    }

    public Settings with(Setting setting, int value) {
        Map<Setting, Integer> all = new HashMap<>(changed);
        all.put(setting, value);
        all.remove(setting, setting.fallback);
        return new Settings(all);
    }
}
