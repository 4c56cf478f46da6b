package dev.isobar.compiler.project;

import dev.isobar.compiler.classes.Binder;
import dev.isobar.compiler.classes.ClassIndex;
import dev.isobar.compiler.classes.Construction;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.CodeError;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.javac.TypedUnit;
import dev.isobar.compiler.library.JarDeclarations;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.library.LibraryResolver.FetchPolicy;
import dev.isobar.compiler.library.Pom;
import dev.isobar.compiler.script.ScriptTools;
import dev.isobar.compiler.skeleton.BaseClasses;
import dev.isobar.compiler.skeleton.SharedBases;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.own.SharedTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sources, scripts and libraries that drawings use. Every method blocks. One instance serves any thread. */
public final class ProjectCode {
    private final List<Path> storm;
    private final LibraryResolver resolver;
    private final ScriptTools tools;
    private final WorkerJava workerJava;
    private final Caches caches;

    private record Caches(
            LastResult<Catalog> catalog,
            LastResult<Inspection> java,
            LastResult<List<Problem>> scripts,
            JavaReleases releases) {}

    /** For workers on Isobar's own Java. {@code storm} is what a worker has on its class path before any topology. */
    public ProjectCode(List<Path> storm, LibraryResolver resolver, ScriptTools tools) {
        this(
                storm,
                resolver,
                tools,
                WorkerJava.OF_ISOBAR,
                new Caches(new LastResult<>(), new LastResult<>(), new LastResult<>(), new JavaReleases()));
    }

    private ProjectCode(
            List<Path> storm, LibraryResolver resolver, ScriptTools tools, WorkerJava workerJava, Caches caches) {
        this.storm = List.copyOf(storm);
        this.resolver = resolver;
        this.tools = tools;
        this.workerJava = workerJava;
        this.caches = caches;
    }

    /** The same code, checked and compiled for other workers. */
    public ProjectCode forWorkersOn(WorkerJava java) {
        return new ProjectCode(storm, resolver, tools, java, caches);
    }

    public WorkerJava workerJava() {
        return workerJava;
    }

    public static ProjectCode ofThisUser(List<Path> storm) {
        return new ProjectCode(storm, new LibraryResolver(), ScriptTools.ofThisMachine());
    }

    public List<Path> storm() {
        return storm;
    }

    public LibraryResolver libraries() {
        return resolver;
    }

    /** The types that a project can use. It runs none of the libraries' code. */
    public Catalog catalog(Path project, FetchPolicy fetchPolicy) {
        try {
            List<Path> jars = resolver.resolve(new ProjectLayout(project).folder(), fetchPolicy)
                    .packed();
            return jars.isEmpty()
                    ? Catalog.BUILT_IN
                    : caches.catalog().of(FileVersion.of(jars), () -> JarDeclarations.in(jars));
        } catch (IOException e) {
            boolean mayBeUnfetched = fetchPolicy == FetchPolicy.LOCAL_ONLY && !(e instanceof Pom.MalformedException);
            return Catalog.unresolved(
                    (mayBeUnfetched ? "A run, or check --fetch, fetches the project's libraries. " : "")
                            + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Catalog.unresolved("Reading the project's libraries was cancelled");
        }
    }

    /** Writes nothing in the project. Libraries that are out of reach give a warning, and leave the Java unchecked. */
    public Inspection inspect(CheckedTopology checked, WorkerLocation workers, FetchPolicy fetchPolicy)
            throws InterruptedException {
        if (!checked.usesOwnCode()) {
            return Inspection.NONE;
        }
        try {
            BaseClasses bases = BaseClasses.of(checked);
            ScriptCards scripts = scripts(checked);
            return inspectJava(checked, bases, fetchPolicy)
                    .plus(bases.problems())
                    .plus(sharedBases(checked).problems())
                    .plus(scripts.missing(workers))
                    .plus(inspectScripts(scripts, bases));
        } catch (IOException e) {
            return Inspection.of(Problem.error(new Place.Whole(), String.valueOf(e.getMessage())));
        }
    }

    /** Fetches libraries, brings generated files up to date, and leaves all of the project's that a jar needs in {@code classes}. */
    public Inspection build(CheckedTopology checked, WorkerLocation workers, Path classes)
            throws IOException, InterruptedException {
        Inspection inspection = inspect(checked, workers, FetchPolicy.FETCH);
        BuildProblems.throwIfAny(inspection.problems());
        if (checked.usesOwnCode()) {
            ProjectLayout project = layout(checked);
            BaseClasses bases = BaseClasses.of(checked);
            refreshBases(checked);
            ScriptCards scripts = scripts(checked);
            copy(project, project.resources(), classes);
            if (!scripts.cards().isEmpty()) {
                // The folder of a jar that a Supervisor unpacks for scripts to run in.
                copy(project, project.scripts(), classes.resolve("resources"));
                bases.writeInto(classes.resolve("resources"), project.scripts());
                BuildProblems.throwIfAny(scripts.check(bases.texts(), classes.resolve("resources")));
            }
            sources(project, bases.texts(), inspection.libraries()).compile(classes);
        } else if (checked.usesLibraryTypes()
                || checked.components().values().stream()
                        .anyMatch(card -> card.type()
                                .service()
                                .filter(service -> service.needsProjectLibraries(card.values()))
                                .isPresent())) {
            return new Inspection(List.of(), Map.of(), loadableLibraries(layout(checked)));
        }
        return inspection;
    }

    /**
     * The errors of one of a project's files. It fetches nothing.
     *
     * @param texts that file's, and those of any others to take in place of what is on disk
     */
    public List<CodeError> errorsIn(Path file, Map<Path, String> texts) throws IOException, InterruptedException {
        ProjectLayout project = around(file);
        if (file.startsWith(project.java())) {
            return localSources(project, texts).errorsIn(file);
        }
        if (!file.startsWith(project.scripts())
                || ScriptLanguage.of(file.toString()).isEmpty()) {
            return List.of();
        }
        try (TempFolder scratch = new TempFolder()) {
            return tools
                    .check(project.scripts(), project.scripts().relativize(file).toString(), texts, scratch.folder())
                    .stream()
                    .flatMap(error -> error.place() instanceof Place.InFile at
                                    && at.file().equals(file)
                            ? Stream.of(new CodeError(
                                    TextRange.ofLine(texts.getOrDefault(file, ""), at.line()), error.message()))
                            : Stream.empty())
                    .toList();
        }
    }

    /** Asks about a Java file, once javac has typed it. Empty for any other file. The texts are as for {@link #errorsIn}. */
    public <T> Optional<T> ask(Path file, Map<Path, String> texts, Function<TypedUnit, Optional<T>> question)
            throws IOException {
        return localSources(around(file), texts).ask(file, question);
    }

    /** Brings a drawing's generated base classes on disk up to date, for other IDEs and for git. */
    public void refreshBases(CheckedTopology checked) throws IOException {
        sharedBases(checked).refresh();
    }

    private SharedBases sharedBases(CheckedTopology checked) throws IOException {
        return new SharedBases(checked, catalog(checked.bindings().project(), FetchPolicy.LOCAL_ONLY));
    }

    private static ProjectLayout around(Path file) throws IOException {
        return ProjectLayout.around(file).orElseThrow(() -> new IOException(file + " is in no project"));
    }

    private JavaSources localSources(ProjectLayout project, Map<Path, String> texts) throws IOException {
        return sources(project, texts, resolver.resolve(project.folder(), FetchPolicy.LOCAL_ONLY));
    }

    /** Whether a project's sources, its libraries or Storm have a class. Throws while its libraries are not fetched. */
    public boolean hasClass(Path project, String name) throws IOException {
        return constructorParameters(project, Set.of(name)).containsKey(name);
    }

    /** As {@link ClassIndex#constructorParameters}, for those that exist. Throws while the project's libraries are not fetched. */
    public Map<String, List<List<String>>> constructorParameters(Path project, Set<String> classes) throws IOException {
        return localSources(new ProjectLayout(project), Map.of())
                .analyze((index, errors) -> classes.stream()
                        .filter(index::has)
                        .collect(Collectors.toMap(name -> name, index::constructorParameters)));
    }

    /** Fetches a project's libraries, and refuses those that need a newer Java. */
    Libraries loadableLibraries(ProjectLayout project) throws IOException, InterruptedException {
        Libraries libraries = resolver.resolve(project.folder(), FetchPolicy.FETCH);
        BuildProblems.throwIfAny(caches.releases().inLibraries(project, libraries, workerJava));
        return libraries;
    }

    JavaSources sources(ProjectLayout project, Map<Path, String> generated, Libraries libraries) throws IOException {
        return JavaSources.of(project, generated, storm, libraries, workerJava);
    }

    private Inspection inspectJava(CheckedTopology checked, BaseClasses bases, FetchPolicy fetchPolicy)
            throws IOException, InterruptedException {
        ProjectLayout project = layout(checked);
        Path pom = project.pom();
        Libraries libraries;
        try {
            libraries = resolver.resolve(project.folder(), fetchPolicy);
        } catch (Pom.MalformedException e) {
            return Inspection.of(Problem.error(new Place.InFile(pom, e.line()), String.valueOf(e.getMessage())));
        } catch (IOException e) {
            Place place = new Place.InFile(pom, 1);
            String unchecked = "The Java code is not checked until a run, or check --fetch, has fetched its libraries";
            return Inspection.of(
                    fetchPolicy == FetchPolicy.FETCH
                            ? Problem.error(place, String.valueOf(e.getMessage()))
                            : Problem.warning(place, unchecked));
        }
        List<Problem> tooNew = caches.releases().inLibraries(project, libraries, workerJava);
        if (!tooNew.isEmpty()) {
            return new Inspection(tooNew, Map.of(), libraries);
        }
        List<CheckedComponent> cards = validCards(checked, CodeOrigin.JAVA_CLASS);
        Values shared = checked.problems().stream().anyMatch(problem -> problem.place() instanceof Place.AtShared)
                ? new Values(Map.of())
                : checked.shared();
        List<Wire> groupings = checked.topology().wires().stream()
                .filter(wire -> Recipe.isClassName(wire.grouping().className())
                        || Recipe.named(shared, SharedTables.OBJECTS).stream()
                                .anyMatch(object -> wire.grouping().className().equals("@" + object.name())))
                .toList();
        JavaSources sources = sources(project, bases.texts(), libraries);
        List<?> drawn = cards.stream()
                .map(card -> List.of(card.id(), card.type(), card.values()))
                .toList();
        return caches.java()
                .of(
                        List.of(sources.version(), libraries, drawn, groupings, shared),
                        () -> sources.analyze((index, errors) -> errors.isEmpty()
                                ? bind(index, cards, groupings, shared, libraries)
                                : new Inspection(errors, Map.of(), libraries)));
    }

    private static Inspection bind(
            ClassIndex index, List<CheckedComponent> cards, List<Wire> groupings, Values shared, Libraries libraries) {
        Set<Problem> problems = new LinkedHashSet<>();
        Map<String, Construction> constructions = new HashMap<>();
        for (CheckedComponent card : cards) {
            try {
                constructions.put(card.id(), Binder.bind(index, card));
            } catch (Binder.BindingException e) {
                problems.add(e.problem());
            }
        }
        for (Wire wire : groupings) {
            try {
                Construction grouping = Binder.bindGrouping(index, wire, shared);
                wire.grouping()
                        .object()
                        .ifPresent(name -> constructions.put(Construction.keyOfGrouping(name), grouping));
            } catch (Binder.BindingException e) {
                problems.add(e.problem());
            }
        }
        for (int row = 0; row < shared.rows(SharedTables.HOOKS).size(); row++) {
            try {
                constructions.put(Construction.keyOfHook(row), Binder.bindHook(index, row, shared));
            } catch (Binder.BindingException e) {
                problems.add(e.problem());
            }
        }
        return new Inspection(List.copyOf(problems), constructions, libraries);
    }

    private List<Problem> inspectScripts(ScriptCards scripts, BaseClasses bases)
            throws IOException, InterruptedException {
        if (scripts.cards().isEmpty()) {
            return List.of();
        }
        ProjectLayout project = scripts.project();
        return caches.scripts()
                .of(
                        List.of(scripts.checkable(), bases.texts(), FileVersion.of(project.filesIn(project.scripts()))),
                        () -> {
                            try (TempFolder scratch = new TempFolder()) {
                                return scripts.check(bases.texts(), scratch.folder());
                            }
                        });
    }

    private ScriptCards scripts(CheckedTopology checked) {
        return new ScriptCards(layout(checked), validCards(checked, CodeOrigin.SCRIPT), tools);
    }

    private static List<CheckedComponent> validCards(CheckedTopology checked, CodeOrigin origin) {
        return checked.components().values().stream()
                .filter(card -> card.type().origin() == origin
                        && card.type().properties().stream().noneMatch(property -> checked.isFaulty(card, property)))
                .toList();
    }

    private static ProjectLayout layout(CheckedTopology checked) {
        return new ProjectLayout(checked.bindings().project());
    }

    private static void copy(ProjectLayout project, Path from, Path to) throws IOException {
        for (Path file : project.filesIn(from)) {
            Path copy = to.resolve(from.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
