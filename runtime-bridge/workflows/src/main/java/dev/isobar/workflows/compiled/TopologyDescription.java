package dev.isobar.workflows.compiled;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Passwords;
import dev.isobar.cluster.compiled.CompiledTopology;
import dev.isobar.cluster.compiled.CompiledTopology.Output;
import dev.isobar.cluster.compiled.CompiledTopology.Part;
import dev.isobar.cluster.compiled.Implementation;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.deployment.Manifest;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Describes a compiled topology as text, for the command line and the pane beside the canvas. */
public record TopologyDescription(CompiledTopology compiled) {
    /** Lines under a caption. */
    public record Section(String caption, List<String> lines) {}

    /** The sections about one spout or bolt, without the empty ones. */
    public List<Section> of(Part part) {
        List<String> className =
                part.implementation().map(Implementation::className).stream().toList();
        List<String> steps =
                part.implementation().map(Implementation::operations).orElse(List.of());
        String size = count(part.executors(), "executor") + ", " + count(part.tasks(), "task");
        List<String> inputs = compiled.subscriptions().stream()
                .filter(input -> input.wire().to().equals(part.id()))
                .map(input ->
                        input.wire().from().component() + " (" + input.wire().from().stream() + "), " + input.label())
                .toList();
        List<String> streams =
                part.outputs().stream().map(TopologyDescription::of).toList();
        return withLines(
                new Section("Class", className),
                new Section("Does", steps.isEmpty() ? List.of() : List.of(String.join(", ", steps))),
                new Section("Parallelism", List.of(size)),
                new Section("Inputs", inputs),
                new Section("Streams", streams),
                config(part.config()));
    }

    public List<Section> ofTheWhole() {
        return withLines(config(compiled.config()), new Section("Also has", compiled.extras()));
    }

    private static List<Section> withLines(Section... sections) {
        return Stream.of(sections).filter(section -> !section.lines().isEmpty()).toList();
    }

    /** The whole description, spouts first. */
    public String text() {
        Stream<String> parts = compiled.parts().values().stream()
                .sorted(Comparator.comparing(Part::kind))
                .map(part -> part.kind().name().toLowerCase(Locale.ROOT) + " " + part.id() + "\n"
                        + text(of(part)).indent(2));
        return Stream.concat(parts, Stream.of(text(ofTheWhole()))).collect(joining());
    }

    private static String text(List<Section> sections) {
        return sections.stream()
                .map(section -> String.format(
                        Locale.ROOT,
                        "%-12s %s\n",
                        section.caption(),
                        String.join("\n" + " ".repeat(13), section.lines())))
                .collect(joining());
    }

    private static Section config(Map<String, String> config) {
        return new Section(
                "Config",
                config.entrySet().stream()
                        .filter(setting ->
                                !Set.of(ConfigKeys.PLAN, Manifest.KEY).contains(setting.getKey()))
                        .map(setting -> setting.getKey() + ": " + Passwords.hide(setting.getKey(), setting.getValue()))
                        .toList());
    }

    private static String of(Output output) {
        return output.stream()
                + (output.direct() ? " (direct)" : "")
                + (output.fields().isEmpty() ? "" : ": " + String.join(", ", output.fields()));
    }

    private static String count(int number, String thing) {
        return number + " " + thing + (number == 1 ? "" : "s");
    }
}
