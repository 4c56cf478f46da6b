package dev.isobar.workflows.flux;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.flux.StormConstructors;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.flux.Definition;
import dev.isobar.model.flux.FluxImport;
import dev.isobar.model.flux.FluxSource;
import dev.isobar.model.flux.FoundSecret;
import dev.isobar.model.layout.CardSize;
import dev.isobar.model.own.Recipe;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Makes a Flux file into a topology of a project. It runs and fetches nothing, and replaces no file. It blocks. */
public record FluxImporter(DrawingBuilder builder, ProjectSecrets secrets) {
    /** Its three classes use nothing of Storm's that has changed since. */
    private static final String WRAPPERS = "org.apache.storm:flux-wrappers:2.4.0";

    /** The problems that the report has sections of their own for. */
    private static final Pattern LISTED = Pattern.compile("There is no class |The parameter \\S+ has no value");

    private static final int LONGEST_VALUE = 80;

    /** What the user should know of an import. No section is empty, and none has a secret's value. */
    public record Report(Path file, String summary, List<Section> sections) {
        public String text() {
            return "Wrote " + file + ": " + summary + ".\n"
                    + sections.stream()
                            .map(section -> "\n" + section.title() + ":\n"
                                    + String.join("\n", section.lines()).indent(2))
                            .collect(joining());
        }
    }

    public record Section(String title, List<String> lines) {}

    public Report into(Path folder, FluxSource source) throws IOException {
        Set<String> classes = FluxImport.from(source).definitions().stream()
                .map(made -> made.recipe().className())
                .filter(Recipe::isClassName)
                .collect(Collectors.toCollection(TreeSet::new));
        Optional<Map<String, List<List<String>>>> available = constructors(folder, classes);
        FluxImport imported = FluxImport.from(source, available.orElse(Map.of()));
        classes.removeIf(name -> FluxImport.isWrapper(name)
                || available.map(found -> found.containsKey(name)).orElse(true));
        for (Definition definition : imported.definitions()) {
            StormConstructors.check(definition);
        }
        Topology topology = Edits.layOutUnplaced(CardSize.LAYOUT).apply(imported.topology());
        Path file = folder.resolve(topology.name() + TopologyFile.SUFFIX);
        create(file, TopologyFile.spell(topology));
        List<Problem> problems = builder.verify(topology, Bindings.defaults(folder), WorkerLocation.HERE)
                .problems();
        List<String> remarks = new ArrayList<>(imported.remarks());
        if (imported.usesWrappers() && !Files.exists(new ProjectLayout(folder).pom())) {
            builder.code().libraries().add(folder, WRAPPERS);
            remarks.add("Wrote a pom.xml with " + WRAPPERS
                    + ", which has Flux's own bolts and the modules that scripts import");
        }
        if (topology.settings().get(Settings.Setting.MAX_PENDING.key()).isEmpty()) {
            remarks.add("The file does not set " + Settings.Setting.MAX_PENDING.key() + ". Isobar's runs limit it to "
                    + topology.settings().get(Settings.Setting.MAX_PENDING));
        }
        if (imported.definitions().stream()
                .anyMatch(made -> made.recipe().arguments().stream()
                                .filter(argument -> argument.plain().isPresent())
                                .count()
                        > 1)) {
            remarks.add(
                    "A password is told by its name. Look over the constructors' arguments, which have none, before you share the project");
        }
        remarks.add("Comments are not copied");
        List<String> kept = new ArrayList<>();
        imported.secrets()
                .forEach(secret -> kept.add(secret.name() + " (" + secret.line() + "): " + storeSecret(secret)));
        return new Report(
                file,
                summary(topology),
                Stream.of(
                                new Section("Parameters", parameters(imported)),
                                new Section("Secrets, kept out of the project", kept),
                                new Section("Classes to add a library for", List.copyOf(classes)),
                                new Section("To mend before a run", faults(imported, problems)),
                                new Section("Notes", remarks))
                        .filter(section -> !section.lines().isEmpty())
                        .toList());
    }

    /** Empty while the project's libraries are not fetched. */
    private Optional<Map<String, List<List<String>>>> constructors(Path project, Set<String> classes) {
        try {
            return Optional.of(builder.code().constructorParameters(project, classes));
        } catch (IOException reportedByTheChecks) {
            return Optional.empty();
        }
    }

    private static void create(Path file, String text) throws IOException {
        // Parse first, so that a file which could not be opened again (too large, for example) is never written.
        TopologyFile.parse(file, text);
        Path folder = file.toAbsolutePath().resolveSibling("");
        if (Files.isRegularFile(folder)) {
            throw new IOException(folder + " is a file. Name a folder for the project");
        }
        Files.createDirectories(folder);
        try {
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new IOException(file + " exists already. Choose another folder, or move that file away", e);
        }
    }

    private static String summary(Topology topology) {
        long spouts = topology.components().stream()
                .filter(card -> card.type().about().role() == ComponentType.Role.SOURCE)
                .count();
        return count(spouts, "spout") + ", " + count(topology.components().size() - spouts, "bolt") + " and "
                + count(topology.wires().size(), "wire");
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static List<String> parameters(FluxImport imported) {
        List<String> lines = new ArrayList<>();
        imported.topology()
                .parameters()
                .forEach((name, value) -> lines.add(name + " = " + StringUtils.abbreviate(value, LONGEST_VALUE)));
        imported.unset()
                .forEach((name, line) -> lines.add(name + " (" + line + ") has no value. Give it one before a run"));
        return lines;
    }

    /** Stores a secret in the keychain unless it would overwrite another value, and returns a line for the report. */
    private String storeSecret(FoundSecret secret) {
        String how = "run \"isobar secret set " + secret.name() + "\", or set " + Secrets.variable(secret.name());
        if (secret.value().isEmpty()) {
            return "it stands for " + secret.source() + ". To give it a value, " + how;
        }
        try {
            String value = secret.value().get();
            return secrets.putIfAbsent(ProjectSecrets.SANDBOX, secret.name(), value)
                    ? "its value from " + secret.source()
                            + " is in the keychain, for the sandbox. Set it for each cluster too"
                    : "the keychain has another value under this name, and keeps it. To use the one in "
                            + secret.source() + ", " + how;
        } catch (IOException noKeychain) {
            return "there is no keychain, so its value is only in " + secret.source() + ". Keep that file, and set "
                    + Secrets.variable(secret.name()) + " for a run";
        }
    }

    private static List<String> faults(FluxImport imported, List<Problem> problems) {
        return problems.stream()
                .filter(problem -> !LISTED.matcher(problem.message()).lookingAt())
                .map(problem ->
                        imported.lineOf(problem).map(line -> line + ": ").orElse("")
                                + (problem.isError() ? "" : "warning: ")
                                + problem.sentence())
                .toList();
    }
}
