package dev.isobar.compiler.generate;

import static java.util.stream.Collectors.joining;

import dev.isobar.engine.deployment.Manifest;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.check.UpstreamCards;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.StoreLogin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The part of a generated class that makes its state store, and the manifest of what is kept there. */
record StoreCode(CheckedTopology checked, CheckpointedCards checkpointed, SourceUnit unit, WorkerLocation workers) {
    /** The call that gives the store. */
    static final String STORE = "store()";

    /** Empty where the workers take the folder in their config, as the sandbox's always do. */
    private Optional<StoreSettings> store() {
        return checked.stateStore().filter(unused -> workers == WorkerLocation.ELSEWHERE);
    }

    List<String> config() {
        return checkpointed.isEmpty()
                ? List.of()
                : List.of("config.put(" + manifestType() + ".KEY, manifest().text());");
    }

    List<MavenArtifact> libraries() {
        return store().map(StoreSettings::libraries).orElse(List.of());
    }

    String methods() {
        if (checkpointed.isEmpty()) {
            return "";
        }
        List<List<String>> groups = SourceUnit.byMethod(checkpointed.roles().entrySet().stream()
                .map(role -> card(checked.component(role.getKey()).orElseThrow(), role.getValue()))
                .toList());
        String list = unit.type("java.util.List");
        StringBuilder parts = new StringBuilder();
        String cards =
                list + ".of(\n" + String.join(",\n", groups.get(0)).indent(12).stripTrailing() + ")";
        if (groups.size() > 1) {
            List<String> calls = new ArrayList<>();
            for (List<String> group : groups) {
                String call = "manifestCards" + (calls.size() + 1) + "()";
                calls.add(call);
                parts.append(unit.method(
                        "List<" + manifestType() + ".Card> " + call,
                        "return " + JavaText.call("List.of", group) + ";"));
            }
            cards = unit.type("java.util.stream.Stream") + ".of(" + String.join(", ", calls)
                    + ").flatMap(List::stream).toList()";
        }
        String made = store().map(this::create).orElseGet(() -> disk("configured()"));

        String manifestMethod = """
                /** Each card with checkpoints: its name, its lasting id, what its state depends on, and its sources. */
                %4$s %1$s manifest() {
                    return new %1$s(%2$s, %3$s);
                }""".formatted(
                        manifestType(), store().map(this::address).orElse("\"\""), cards, unit.modifiers("private"));
        return unit.method(unit.builtIn("api.StateStore") + " " + STORE, "return " + made + ";") + "\n"
                + manifestMethod.indent(4) + parts;
    }

    private String create(StoreSettings settings) {
        StoreLogin login = settings.login(checked);
        if (settings.folder().isEmpty()) {
            return settings.isRedis()
                    ? shared("store.RedisStore", "redis.RedisServer", login.url(), login.password())
                    : shared("store.SqlStore", "sql.Database", login.url(), login.user(), login.password());
        }
        // Derived from the output's path at run time, so that the folder moves with the output when an export's
        // argument changes it.
        int length = settings.url().length();
        return settings.isBorrowed()
                ? disk("besideFile(" + unit.text(output(settings.lender())) + ")")
                : disk("in("
                        + unit.text(login.url()
                                .substring(length - settings.folder().get().length(), length)) + ")");
    }

    private String address(StoreSettings settings) {
        return settings.isBorrowed() && settings.folder().isPresent()
                ? "\"file:\" + " + create(settings) + ".folder()"
                : unit.text(settings.login(checked).url());
    }

    private ResolvedText output(String sinkId) {
        CheckedComponent sink = checked.component(sinkId).orElseThrow();
        Property path =
                sink.files(Property.Kind.OUTPUT_FILE).keySet().iterator().next();
        return sink.values().resolved(path);
    }

    private String disk(String call) {
        return unit.builtIn("engine.store.DiskStore") + "." + call;
    }

    private String shared(String type, String service, ResolvedText... settings) {
        return "new %s(new %s(%s))"
                .formatted(
                        unit.builtIn(type),
                        unit.builtIn(service),
                        Stream.of(settings).map(unit::text).collect(joining(", ")));
    }

    private String card(CheckedComponent card, Manifest.Role role) {
        List<String> settings = checkpointed.signature(card).entrySet().stream()
                .map(setting -> JavaText.literal(setting.getKey()) + ", " + unit.mention(setting.getValue()))
                .toList();
        List<String> sources = UpstreamCards.sourcesOf(checked, card).stream()
                .map(CheckedComponent::id)
                .sorted()
                .toList();
        return """
                new %1$s.Card(%2$s, %1$s.Role.%3$s,
                        %4$s.of(%5$s),
                        %6$s)""".formatted(
                        manifestType(),
                        SourceUnit.literals(List.of(card.id(), card.component().lastingId())),
                        role,
                        unit.type("java.util.Map"),
                        String.join(",\n" + " ".repeat(15), settings),
                        unit.names(sources));
    }

    private String manifestType() {
        return unit.builtIn("engine.deployment.Manifest");
    }
}
