package dev.isobar.compiler.export;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.PageKey;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.skeleton.SkeletonTemplate;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.SideEffects;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** An export's unit test, which runs the topology in Storm's local mode. */
record LocalTest(CheckedTopology checked, GeneratedSource source) {
    /** Why a plain build must not run the topology, if running it could change or consume real data. */
    Optional<String> reasonToSkip() {
        if (has(SideEffects.SERVICE)
                || checked.stateStore().filter(store -> !store.isBorrowed()).isPresent()) {
            return Optional.of("it uses services outside itself");
        }
        if (checked.usesOwnCode()) {
            return Optional.of("it runs your own code, which may reach outside it");
        }
        Path project = checked.bindings().project().normalize();
        boolean outside = ProjectPaths.of(checked).stream()
                .anyMatch(path -> !Path.of(path).normalize().startsWith(project));

        return outside || has(SideEffects.EXTERNAL_FILES)
                ? Optional.of("it uses files outside its jar")
                : Optional.empty();
    }

    String text() {
        boolean ends = checked.components().values().stream()
                .filter(card -> card.role() == ComponentType.Role.SOURCE)
                .allMatch(card -> checked.finiteSources().contains(card.id()));
        Optional<String> condition = reasonToSkip()
                .map(why ->
                        "@EnabledIfSystemProperty(named = \"local\", matches = \"true\", disabledReason = \"Pass -Dlocal: "
                                + why + "\")\n");
        String conditionImport = "import org.junit.jupiter.api.condition.EnabledIfSystemProperty;\n";
        Map<String, String> parts = Map.of(
                "class",
                source.fileName().replace(".java", ""),
                "imports",
                condition.isPresent() ? conditionImport : "",
                "condition",
                condition.orElse(""),
                "behaviour",
                ends ? "runsToTheEndOfItsInput" : "movesTuples",
                "wait",
                ends ? "awaitEnd" : "awaitTuples",
                "secrets",
                // The test opens no live page.
                checked.secretsOnACluster().stream()
                        .filter(name -> !name.equals(PageKey.SECRET))
                        .map(JavaText::literal)
                        .collect(joining(", ")));
        return SkeletonTemplate.fill(MavenExport.class, "TopologyTest.java", parts);
    }

    private boolean has(SideEffects effects) {
        return checked.components().values().stream()
                .anyMatch(card -> card.type().sideEffects(card.values()) == effects);
    }
}
