package dev.isobar.compiler.export;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.generate.ExportParameter;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.skeleton.SkeletonTemplate;
import dev.isobar.model.check.CheckedTopology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An export's README, and the advice that is printed after the export. */
record Readme(
        ExportedPom.Platform platform,
        CheckedTopology checked,
        GeneratedSource source,
        List<ExportParameter> settable,
        List<String> cautions) {
    String name() {
        return TopologyCompiler.stormName(checked.topology().name());
    }

    /** How to run it and what it needs, a line each. */
    List<String> advice() {
        List<String> lines = new ArrayList<>(List.of(
                "Build it with: mvn package",
                "Submit it with: storm jar target/" + name() + ".jar " + source.className()));
        if (!settable.isEmpty()) {
            lines.add("These parameters can follow as NAME=VALUE: "
                    + settable.stream().map(ExportParameter::name).collect(joining(", ")));
        }
        if (!fixed().isEmpty()) {
            lines.add("These are fixed in the code, and can be set only at export: "
                    + String.join(", ", fixed().keySet()));
        }
        checked.secretsOnACluster()
                .forEach(secret -> lines.add("It reads the secret " + secret + " from " + Secrets.variable(secret)));
        StateAdvice.of(checked).ifPresent(lines::add);
        lines.addAll(cautions);
        return lines;
    }

    String text(LocalTest test) {
        StringBuilder sections = new StringBuilder();
        section(
                sections,
                "Parameters",
                """
                Add `PARAMETER=VALUE` to the `storm jar` command, and `-Dset.PARAMETER=VALUE` to `mvn test`.
                An input file that you name is read from the workers' disks, in place of the copy in the jar.
                """,
                settable.stream().map(parameter -> parameter.name() + "=" + parameter.value()));
        section(
                sections,
                "Fixed parameters",
                """
                These shaped the code, so they keep the values that they had at export. Change the code, or export again with `--set`.
                """,
                fixed().entrySet().stream().map(fixed -> fixed.getKey() + "=" + fixed.getValue()));
        section(sections, "Secrets", """
                Set these environment variables for `storm jar`. Their values reach the workers as Storm credentials, and are in
                no file or config. Set one empty if the workers have it in their own environment.
                """, checked.secretsOnACluster().stream().map(Secrets::variable));
        section(sections, "State", """
                A submit under the same name goes on from the checkpoints of the last one, unless all its sources had ended.
                To start with no state, add `-c isobar.resume=FRESH` to `storm jar`.
                """, StateAdvice.of(checked).stream());
        section(sections, "Before you build", "Not everything that it needs is public.\n", cautions.stream());
        String local = test.reasonToSkip()
                .map(why ->
                        "`mvn test -Dlocal` runs the topology in Storm's local mode. A plain build only validates it, since "
                                + why + ".")
                .orElse("The build runs the topology in Storm's local mode.");
        Map<String, String> parts = Map.of(
                "name",
                name(),
                "main",
                source.className(),
                "source",
                source.className().replace('.', '/'),
                "storm",
                platform.storm(),
                "java",
                String.valueOf(platform.java()),
                "test",
                local,
                "sections",
                sections.toString());
        return SkeletonTemplate.fill(MavenExport.class, "README.md", parts);
    }

    private Map<String, String> fixed() {
        Map<String, String> fixed = new LinkedHashMap<>(checked.topology().parameters());
        settable.forEach(parameter -> fixed.remove(parameter.name()));
        return fixed;
    }

    /** The items go in an indented block, where nothing is read as markup. */
    private static void section(StringBuilder text, String title, String lead, Stream<String> items) {
        String block = items.map(item -> item.indent(4)).collect(joining());
        if (!block.isEmpty()) {
            text.append("\n## " + title + "\n\n" + lead + "\n" + block);
        }
    }
}
