package dev.isobar.cluster.alert;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.YamlFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules, in a YAML file. A file that cannot be read is never overwritten. */
public final class RuleFile {
    private static final int VERSION = 1;
    private static final int MOST_RULES = 200;

    private final Path file;

    record Content(
            int version, @JsonProperty(required = true) List<Entry> rules) {
        Content {
            rules = List.copyOf(rules);
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Entry(
            @JsonProperty(required = true) String id,
            @JsonProperty(required = true) String cluster,
            @JsonProperty(required = true) String topology,
            @JsonProperty(required = true) AlertMetric measure,
            @Nullable String component,
            @JsonProperty(required = true) double threshold,
            @JsonProperty(required = true) long seconds,
            boolean desktop,
            @Nullable String webhook) {
        Entry {
            if (Stream.of(id, cluster, topology, measure).anyMatch(Objects::isNull)) {
                throw new IllegalArgumentException("a rule needs an id, a cluster, a topology and a measure");
            }
        }

        static Entry of(Rule rule) {
            return new Entry(
                    rule.id(),
                    rule.scope().cluster(),
                    rule.scope().pattern(),
                    rule.metric(),
                    rule.component().orElse(null),
                    rule.threshold(),
                    rule.duration().toSeconds(),
                    rule.desktop(),
                    rule.webhook().orElse(null));
        }

        Rule toRule() {
            return new Rule(
                    id,
                    RuleScope.parse(cluster, topology),
                    measure,
                    Optional.ofNullable(component),
                    threshold,
                    Duration.ofSeconds(seconds),
                    desktop,
                    Optional.ofNullable(webhook));
        }
    }

    public RuleFile(Path file) {
        this.file = file;
    }

    public List<Rule> load() throws ClusterException {
        if (!Files.exists(file)) {
            return List.of();
        }
        YamlFiles.checkVersion(file, VERSION, "a file of alert rules", "its rules");
        Map<String, Rule> rules = new LinkedHashMap<>();
        for (Entry entry : limited(YamlFiles.read(file, Content.class).rules())) {
            try {
                if (rules.put(entry.id(), entry.toRule()) != null) {
                    throw new IllegalArgumentException("Another rule has the same id.");
                }
            } catch (IllegalArgumentException e) {
                throw new ClusterException("%s, rule %s: %s".formatted(file, entry.id(), e.getMessage()), e);
            }
        }
        return List.copyOf(rules.values());
    }

    /** Adds a rule, or replaces the one with its id, in the file as it is now: another window may have changed it. */
    public synchronized void put(Rule rule) throws ClusterException {
        Map<String, Rule> rules = new LinkedHashMap<>();
        Stream.concat(load().stream(), Stream.of(rule)).forEach(one -> rules.put(one.id(), one));
        save(rules.values().stream());
    }

    public synchronized void remove(Rule rule) throws ClusterException {
        save(load().stream().filter(other -> !other.id().equals(rule.id())));
    }

    /** The folder of the {@link IncidentLog}s. */
    public Path incidents() {
        return file.resolveSibling("incidents");
    }

    private void save(Stream<Rule> rules) throws ClusterException {
        YamlFiles.save(file, new Content(VERSION, limited(rules.map(Entry::of).toList())));
    }

    private List<Entry> limited(List<Entry> rules) throws ClusterException {
        if (rules.size() > MOST_RULES) {
            throw new ClusterException("%s can hold at most %d rules.".formatted(file, MOST_RULES));
        }
        return rules;
    }
}
