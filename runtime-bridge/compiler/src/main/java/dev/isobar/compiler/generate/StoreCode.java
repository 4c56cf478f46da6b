package dev.isobar.compiler.generate;

import static java.util.stream.Collectors.joining;

import dev.isobar.engine.deployment.Manifest;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** The part of a generated class that makes its state store, and the manifest of what is kept there. */
final class StoreCode {
    /** The call that gives the store. */
    static final String STORE = "store()";

    private final CheckedTopology checked;
    private final CheckpointedCards checkpointed;
    private final SourceUnit unit;

    /** Empty where the workers take the folder in their config, as the sandbox's always do. */
    private final Optional<StoreSettings> store;

    StoreCode(CheckedTopology checked, CheckpointedCards checkpointed, SourceUnit unit, WorkerLocation workers) {
        this.checked = checked;
        this.checkpointed = checkpointed;
        this.unit = unit;
        this.store = checked.stateStore().filter(unused -> workers == WorkerLocation.ELSEWHERE);
    }

    List<String> config() {
        return checkpointed.isEmpty()
                ? List.of()
                : List.of("config.put(" + manifestType() + ".KEY, manifest().text());");
    }

    List<String> libraries() {
        return store.map(StoreSettings::libraries).orElse(List.of());
    }

    String methods() {
        if (checkpointed.isEmpty()) {
            return "";
        }
        String cards = checkpointed.inManifest().stream().map(this::card).collect(joining(",\n"));
        String made = store.map(this::create).orElseGet(() -> disk("configured()"));
        String storeMethod =
                "private static %s %s {\n    return %s;\n}".formatted(unit.builtIn("api.StateStore"), STORE, made);
        String manifestMethod = """
                /** Each card with checkpoints: its name, its lasting id, what its state depends on, and its sources. */
                private static %1$s manifest() {
                    return new %1$s(%2$s, %3$s.of(
                %4$s));
                }""".formatted(
                        manifestType(),
                        store.map(this::address).orElse("\"\""),
                        unit.type("java.util.List"),
                        cards.indent(12).stripTrailing());
        return "\n" + storeMethod.indent(4) + "\n" + manifestMethod.indent(4);
    }

    private String create(StoreSettings settings) {
        if (settings.folder().isEmpty()) {
            return settings.isRedis()
                    ? shared("store.RedisStore", "redis.RedisServer", settings.url(), settings.password())
                    : shared("store.SqlStore", "sql.Database", settings.url(), settings.user(), settings.password());
        }
        // By the output's own path, so that the folder follows it where an export takes that as an argument.
        return settings.isBorrowed()
                ? disk("besideFile(" + JavaText.literal(output(settings.lender())) + ")")
                : disk("in(" + JavaText.literal(settings.folder().get()) + ")");
    }

    private String address(StoreSettings settings) {
        return settings.isBorrowed() && settings.folder().isPresent()
                ? "\"file:\" + " + create(settings) + ".folder()"
                : JavaText.literal(settings.url());
    }

    private String output(String sink) {
        return checked.component(sink).orElseThrow().files(Property.Kind.OUTPUT_FILE).values().stream()
                .map(Path::toString)
                .findFirst()
                .orElseThrow();
    }

    private String disk(String call) {
        return unit.builtIn("engine.store.DiskStore") + "." + call;
    }

    private String shared(String type, String service, String... settings) {
        return "new %s(new %s(%s))"
                .formatted(unit.builtIn(type), unit.builtIn(service), SourceUnit.literals(List.of(settings)));
    }

    private String card(Manifest.Card card) {
        List<String> settings = new TreeMap<>(card.signature())
                .entrySet().stream()
                        .map(setting -> SourceUnit.literals(List.of(setting.getKey(), setting.getValue())))
                        .toList();
        return """
                new %1$s.Card(%2$s, %1$s.Role.%3$s,
                        %4$s.of(%5$s),
                        %6$s)""".formatted(
                        manifestType(),
                        SourceUnit.literals(List.of(card.name(), card.id())),
                        card.role(),
                        unit.type("java.util.Map"),
                        String.join(",\n" + " ".repeat(15), settings),
                        unit.names(card.sources()));
    }

    private String manifestType() {
        return unit.builtIn("engine.deployment.Manifest");
    }
}
