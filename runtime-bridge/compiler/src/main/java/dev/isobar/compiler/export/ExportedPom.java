package dev.isobar.compiler.export;

import dev.isobar.compiler.jar.PackageRelocation;
import dev.isobar.compiler.jar.WorkerLibrary;
import dev.isobar.compiler.library.ApiJar;
import dev.isobar.compiler.library.Pom;
import dev.isobar.compiler.skeleton.SkeletonTemplate;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** An export's pom.xml: Storm, the built-in components' libraries and those of the project's own pom. */
final class ExportedPom {
    private static final String SYSTEM = "system";
    private static final Pattern IN_PROJECT = Pattern.compile("\\$\\{(?:project\\.)?basedir}[/\\\\](.+)");

    private final Model model;
    private final List<String> files = new ArrayList<>();
    private final List<String> cautions = new ArrayList<>();

    /** The version of Storm and the release of Java that an export is built for. */
    record Platform(String storm, int java) {}

    /** {@code own} is the project's pom, if the topology uses its libraries. */
    ExportedPom(
            Platform platform,
            String artifact,
            String mainClass,
            List<Dependency> libraries,
            Optional<Pom> own,
            boolean hasScripts)
            throws IOException {
        model = new Pom(SkeletonTemplate.fill(
                        MavenExport.class,
                        "pom.xml",
                        Map.of(
                                "artifact",
                                artifact,
                                "main",
                                mainClass,
                                "storm",
                                platform.storm(),
                                "java",
                                String.valueOf(platform.java()))))
                .model();
        List<Dependency> dependencies = new ArrayList<>();
        if (own.isPresent()) {
            dependencies.addAll(adopt(own.get().model()));
            // The project's own storm.version stays, for its libraries that use it.
            if (!platform.storm().equals(model.getProperties().getProperty("storm.version"))) {
                model.getDependencies().stream()
                        .filter(ExportedPom::isStorm)
                        .forEach(storm -> storm.setVersion(platform.storm()));
            }
        }
        dependencies.addAll(libraries);
        dependencies.addAll(model.getDependencies());
        // The project's own come first, so that their versions win as they do in Isobar.
        Map<String, Dependency> distinct = new LinkedHashMap<>();
        dependencies.forEach(dependency -> distinct.putIfAbsent(dependency.getManagementKey(), dependency));
        model.setDependencies(new ArrayList<>(distinct.values()));
        if (dependencies.stream().noneMatch(dependency -> SYSTEM.equals(dependency.getScope()))) {
            model.getBuild()
                    .getPlugins()
                    .removeIf(plugin -> plugin.getArtifactId().equals("maven-dependency-plugin"));
        }
        if (!hasScripts) {
            model.getBuild().getResources().clear();
        }
    }

    /** Has the Shade plugin move these libraries as Isobar's own jar does. */
    void relocate(List<WorkerLibrary> libraries) {
        if (libraries.isEmpty()) {
            return;
        }
        Xpp3Dom relocations = new Xpp3Dom("relocations");
        for (WorkerLibrary library : libraries) {
            Xpp3Dom relocation = new Xpp3Dom("relocation");
            relocation.addChild(element("pattern", library.prefix()));
            relocation.addChild(element("shadedPattern", PackageRelocation.PREFIX + library.prefix()));
            relocations.addChild(relocation);
        }
        model.getBuild().getPlugins().stream()
                .filter(plugin -> plugin.getArtifactId().equals("maven-shade-plugin"))
                .forEach(shade -> ((Xpp3Dom) shade.getExecutions().get(0).getConfiguration()).addChild(relocations));
    }

    private static Xpp3Dom element(String name, String value) {
        Xpp3Dom element = new Xpp3Dom(name);
        element.setValue(value);
        return element;
    }

    String text() throws IOException {
        StringWriter xml = new StringWriter();
        new MavenXpp3Writer().write(xml, model);
        return xml.toString();
    }

    /** The project's files that it refers to, by their paths in the project. */
    List<String> files() {
        return files;
    }

    /** Warnings about what the build needs and cannot get from a public repository. */
    List<String> cautions() {
        return cautions;
    }

    /** Copies the parts of the project's pom that Isobar supports, and returns its dependencies. */
    private List<Dependency> adopt(Model own) {
        own.getProperties().forEach((key, value) -> {
            if (!key.toString().startsWith("maven.compiler.")) {
                model.getProperties().put(key, value);
            }
        });
        Optional.ofNullable(own.getParent()).ifPresent(parent -> {
            parent.setRelativePath("");
            model.setParent(parent);
            model.setVersion(parent.getVersion());
            model.setGroupId(parent.getGroupId());
            cautions.add("Maven must find the parent " + parent.getId() + " in a repository.");
        });
        Optional.ofNullable(own.getVersion()).ifPresent(model::setVersion);
        Optional.ofNullable(own.getGroupId()).ifPresent(model::setGroupId);
        model.setDependencyManagement(own.getDependencyManagement());
        model.setRepositories(own.getRepositories());
        own.getProfiles().forEach(profile -> profile.setBuild(null));
        model.setProfiles(own.getProfiles());
        List<Dependency> libraries = own.getDependencies().stream()
                .filter(dependency -> !"test".equals(dependency.getScope()) && !isStorm(dependency))
                // The export has the API's sources.
                .filter(dependency -> !ApiJar.isNamedBy(dependency.getGroupId(), dependency.getArtifactId()))
                .toList();
        libraries.stream().filter(library -> SYSTEM.equals(library.getScope())).forEach(this::carry);
        return libraries;
    }

    private void carry(Dependency jar) {
        Matcher path = IN_PROJECT.matcher(String.valueOf(jar.getSystemPath()));
        if (path.matches()
                && !Path.of(path.group(1)).normalize().startsWith("..")
                && !Path.of(path.group(1)).isAbsolute()) {
            files.add(path.group(1));
        } else {
            cautions.add("It needs " + jar.getSystemPath() + ", which is outside the project and was not copied.");
        }
    }

    private static boolean isStorm(Dependency dependency) {
        return "org.apache.storm".equals(dependency.getGroupId())
                && dependency.getArtifactId().matches("storm-(client|core|server)");
    }
}
