package dev.isobar.compiler.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.generate.ExportParameter;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.library.Pom;
import dev.isobar.compiler.skeleton.BaseClasses;
import dev.isobar.compiler.skeleton.SkeletonTemplate;
import dev.isobar.engine.launch.Launch;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.file.ProjectLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** Writes one topology as a Maven project. It runs none of the topology's code. */
public final class MavenExport {
    private static final String JAVA = "src/main/java/";
    private static final String RESOURCES = "src/main/resources/";

    private final TopologyCompiler compiler;
    private final CheckedTopology checked;
    private final ProjectLayout project;
    private final String storm;
    private final Path staging;

    private MavenExport(TopologyCompiler compiler, CheckedTopology checked, String storm, Path staging) {
        this.storm = storm;
        this.compiler = compiler;
        this.checked = checked;
        this.project = new ProjectLayout(checked.bindings().project());
        this.staging = staging;
    }

    /**
     * Returns how to run it, a line each. Interrupt the thread to cancel.
     *
     * @param verified for workers {@link WorkerLocation#ELSEWHERE}
     * @param storm the version of Storm that it is built against
     * @param folder must be new or empty, but for hidden files such as {@code .git}
     */
    public static List<String> write(
            TopologyCompiler compiler,
            CheckedTopology verified,
            String storm,
            Path folder,
            Consumer<TopologyCompiler.Stage> progress)
            throws IOException, InterruptedException {
        Bindings bindings = Bindings.defaults(verified.bindings().project());
        if (new ProjectLayout(bindings.project())
                .parts().stream().anyMatch(folder.toAbsolutePath().normalize()::startsWith)) {
            throw new IOException(folder + " is among the project's own code. Choose a folder outside it.");
        }
        NewFolder.check(folder);
        CheckedTopology checked = Checker.check(ProjectPaths.withOverrides(verified), bindings);
        try (TempFolder scratch = new TempFolder("isobar-export")) {
            Path staging = scratch.folder().resolve("project");
            List<String> advice = new MavenExport(compiler, checked, storm, staging)
                    .write(compiler.pack(checked, WorkerLocation.ELSEWHERE, scratch.folder(), progress));
            NewFolder.fill(folder, staging);
            return advice;
        }
    }

    private List<String> write(TopologyCompiler.Packed packed) throws IOException {
        List<ExportParameter> parameters = packed.source().parameters();
        GeneratedSource source;
        try {
            source = compiler.generateExport(checked, packed, parameters);
        } catch (IOException needsAConstant) {
            parameters = thoseThatCompile(packed);
            source = compiler.generateExport(checked, packed, parameters);
        }
        String java = source.text();
        boolean hasScripts = copyOwnCode(packed);
        put(JAVA + source.className().replace('.', '/') + ".java", java);

        BuiltInSources builtIns = new BuiltInSources();
        Map<String, String> sources = builtIns.usedBy(java, checked.usesOwnCode() || checked.usesLibraryTypes());
        for (Map.Entry<String, String> file : sources.entrySet()) {
            put(JAVA + file.getKey(), file.getValue());
        }
        for (Map.Entry<String, byte[]> file :
                builtIns.resourcesOf(sources.keySet()).entrySet()) {
            Files.write(place(RESOURCES + file.getKey()), file.getValue());
        }
        for (Map.Entry<String, Path> input : source.inputFiles().entrySet()) {
            copy(input.getValue(), RESOURCES + input.getKey());
        }
        String plan = Files.readString(packed.classes().resolve(Launch.PLAN_ENTRY));
        put(RESOURCES + Launch.PLAN_ENTRY, withoutRates(plan));

        ExportedPom.Platform platform =
                new ExportedPom.Platform(storm, compiler.code().workerJava().release());
        ExportedPom pom = new ExportedPom(
                platform,
                TopologyCompiler.stormName(checked.topology().name()),
                source.className(),
                ExportedLibraries.of(source.libraries(), sources.values()),
                packed.ownCode().libraries().visible().isEmpty()
                        ? Optional.empty()
                        : Optional.of(Pom.of(project.folder())),
                hasScripts);
        pom.relocate(packed.relocated());
        put("pom.xml", pom.text());
        for (String jar : pom.files()) {
            copy(project.folder().resolve(jar), jar);
        }

        LocalTest test = new LocalTest(checked, source);
        put("src/test/java/" + source.className().replace('.', '/') + "Test.java", test.text());
        putTemplate("src/test/java/topologies/", "LocalRun.java");
        putTemplate("src/test/resources/", "log4j2-test.xml");
        put(".gitignore", "target/\n");
        Readme readme = new Readme(platform, checked, source, parameters, pom.cautions());
        put("README.md", readme.text(test));
        return readme.advice();
    }

    /** An expression can use a parameter where Java needs a constant, as in a case label. */
    private List<ExportParameter> thoseThatCompile(TopologyCompiler.Packed packed) {
        List<ExportParameter> usable = new ArrayList<>();
        for (ExportParameter parameter : packed.source().parameters()) {
            usable.add(parameter);
            try {
                compiler.generateExport(checked, packed, usable);
            } catch (IOException needsAConstant) {
                usable.remove(parameter);
            }
        }
        return usable;
    }

    /** Returns whether there are scripts. They come from the build, which has compiled those that need it. */
    private boolean copyOwnCode(TopologyCompiler.Packed packed) throws IOException {
        if (!checked.usesOwnCode()) {
            return false;
        }
        for (Path part : List.of(project.java(), project.resources())) {
            for (Path file : project.filesIn(part)) {
                // Workers have a plain class path.
                if (!file.endsWith("module-info.java")) {
                    copy(file, project.folder().relativize(file).toString());
                }
            }
        }
        BaseClasses.of(checked).writeInto(staging.resolve(JAVA), project.java());
        boolean hasScripts = checked.components().values().stream()
                .anyMatch(card -> card.type().origin() == CodeOrigin.SCRIPT);
        if (hasScripts) {
            PathUtils.copyDirectory(
                    packed.classes().resolve("resources"),
                    Files.createDirectories(staging.resolve("multilang/resources")));
        }
        return hasScripts;
    }

    /** A source's rate can change in the exported code, where the plan would not follow it. */
    private static String withoutRates(String plan) throws IOException {
        JsonNode tree = new ObjectMapper().readTree(plan);
        tree.path("cards").forEach(card -> ((ObjectNode) card).remove("rate"));
        return tree.toString();
    }

    private void put(String path, String text) throws IOException {
        Files.writeString(place(path), text);
    }

    private void putTemplate(String folder, String name) throws IOException {
        put(folder + name, SkeletonTemplate.fill(MavenExport.class, name, Map.of()));
    }

    private void copy(Path file, String path) throws IOException {
        Files.copy(file, place(path), StandardCopyOption.REPLACE_EXISTING);
    }

    private Path place(String path) throws IOException {
        Path file = staging.resolve(path);
        Files.createDirectories(file.getParent());
        return file;
    }
}
