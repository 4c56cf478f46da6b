package dev.isobar.compiler.library;

import dev.isobar.api.AtomicFile;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.util.graph.selector.AndDependencySelector;
import org.eclipse.aether.util.graph.selector.ExclusionDependencySelector;
import org.eclipse.aether.util.graph.visitor.PreorderNodeListGenerator;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.eclipse.aether.util.repository.SimpleResolutionErrorPolicy;
import org.jspecify.annotations.Nullable;

/** Resolves and adds a project's libraries as Maven would: with the mirrors, servers and proxies of settings.xml. */
public final class LibraryResolver {
    private static final Artifact PROJECT = new DefaultArtifact("dev.isobar.project:project:pom:0");

    /** A worker has Storm already, and a jar gets Isobar's own API, so neither they nor what they depend on is fetched. */
    private static final List<Exclusion> PROVIDED = Stream.concat(
                    Stream.of("storm-client", "storm-core", "storm-server", "storm-shaded-deps")
                            .map(artifact -> new Exclusion("org.apache.storm", artifact, "*", "*")),
                    Stream.of(new Exclusion(ApiJar.GROUP, ApiJar.ARTIFACT, "*", "*")))
            .toList();

    /** Whether the network may be used. */
    public enum FetchPolicy {
        LOCAL_ONLY,
        FETCH
    }

    private record Resolved(Path project, Pom pom, Libraries libraries) {}

    private final MavenSettings settings;
    private volatile @Nullable Resolved last;

    public LibraryResolver() {
        this(MavenSettings.ofThisUser());
    }

    public LibraryResolver(MavenSettings settings) {
        this.settings = settings;
    }

    public Libraries resolve(Path project, FetchPolicy fetchPolicy) throws IOException {
        if (!Files.exists(project.resolve(Pom.FILE))) {
            return Libraries.NONE;
        }
        Pom pom = Pom.of(project);
        Resolved known = last;
        if (fetchPolicy == FetchPolicy.FETCH
                || known == null
                || !known.project().equals(project)
                || !known.pom().equals(pom)
                || !known.libraries().visible().stream().allMatch(Files::exists)) {
            pom.model();
            known = new Resolved(project, pom, resolve(project, project.resolve(Pom.FILE), fetchPolicy));
            last = known;
        }
        return known.libraries();
    }

    /** Fetches {@code group:artifact:version}, and only then lists it in the pom. */
    public void add(Path project, String coordinates) throws IOException {
        replace(project, Pom.of(project).withLibrary(coordinates));
    }

    /** Copies the jar into the project's {@code lib}, and lists it in the pom. */
    public void addJar(Path project, Path jar) throws IOException {
        try {
            new ZipFile(jar.toFile()).close();
        } catch (IOException e) {
            throw new IOException(jar + " is not a jar that can be read", e);
        }
        String name = "lib/" + String.valueOf(jar.getFileName()).replaceAll("[^\\w.-]+", "-");
        Pom pom = Pom.of(project).withJar(name);
        Path copy = project.resolve(name);
        if (!Files.exists(copy)) {
            Files.createDirectories(copy.getParent());
            Files.copy(jar, copy);
        } else if (Files.mismatch(jar, copy) >= 0) {
            throw new IOException("The project has another " + name + " already");
        }
        replace(project, pom);
    }

    private void replace(Path project, Pom pom) throws IOException {
        Path file = project.resolve(Pom.FILE);
        Path draft = project.resolve("." + Pom.FILE + "." + UUID.randomUUID());
        try {
            resolve(project, Files.writeString(draft, pom.text()), FetchPolicy.FETCH);
        } finally {
            Files.deleteIfExists(draft);
        }
        AtomicFile.write(file, pom.text());
    }

    private Libraries resolve(Path project, Path pom, FetchPolicy fetchPolicy) throws IOException {
        String folder = project.toAbsolutePath().toString();
        ContextOverrides.Builder overrides = ContextOverrides.create()
                .withUserSettings(true)
                .withEffectiveSettings(settings.read())
                .userProperties(Map.of("basedir", folder, "project.basedir", folder));
        try (Context maven = new StandaloneStaticRuntime().create(overrides.build())) {
            RepositorySystem system = maven.repositorySystem();
            DefaultRepositorySystemSession session =
                    new DefaultRepositorySystemSession(maven.repositorySystemSession());
            session.setOffline(session.isOffline() || fetchPolicy == FetchPolicy.LOCAL_ONLY);
            session.setWorkspaceReader(new OnePom(pom.toFile()));
            session.setResolutionErrorPolicy(new SimpleResolutionErrorPolicy(false, false));
            session.setDependencySelector(AndDependencySelector.newInstance(
                    session.getDependencySelector(), new ExclusionDependencySelector(PROVIDED)));
            session.setArtifactDescriptorPolicy(
                    (unused, request) -> request.getArtifact().equals(PROJECT)
                            ? SimpleArtifactDescriptorPolicy.STRICT
                            : SimpleArtifactDescriptorPolicy.IGNORE_ERRORS);

            ArtifactDescriptorResult own = system.readArtifactDescriptor(
                    session, new ArtifactDescriptorRequest(PROJECT, maven.remoteRepositories(), null));
            Map<String, RemoteRepository> repositories = new LinkedHashMap<>();
            Stream.concat(maven.remoteRepositories().stream(), own.getRepositories().stream())
                    .forEach(repository -> repositories.putIfAbsent(repository.getId(), repository));
            CollectRequest graph = new CollectRequest(
                    own.getDependencies().stream()
                            .filter(dependency -> !dependency.getScope().equals("test"))
                            .filter(dependency -> !ApiJar.isNamedBy(
                                    dependency.getArtifact().getGroupId(),
                                    dependency.getArtifact().getArtifactId()))
                            .toList(),
                    own.getManagedDependencies(),
                    system.newResolutionRepositories(session, List.copyOf(repositories.values())));
            return libraries(system.resolveDependencies(session, new DependencyRequest(graph, null))
                    .getRoot());
        } catch (RepositoryException | IllegalStateException e) {
            Throwable told =
                    e.getCause() instanceof org.apache.maven.model.building.ModelBuildingException ? e.getCause() : e;
            throw new IOException(
                    "The libraries of pom.xml cannot be resolved. "
                            + String.valueOf(told.getMessage())
                                    .replaceAll("\\s+", " ")
                                    .strip(),
                    e);
        }
    }

    private static Libraries libraries(DependencyNode root) {
        PreorderNodeListGenerator walk = new PreorderNodeListGenerator();
        root.accept(walk);
        List<Dependency> all = walk.getDependencies(false);
        return new Libraries(
                jars(all.stream()),
                jars(all.stream().filter(dependency -> !dependency.getScope().equals("provided"))),
                jars(root.getChildren().stream().map(DependencyNode::getDependency)));
    }

    private static List<Path> jars(Stream<Dependency> dependencies) {
        return dependencies
                .map(Dependency::getArtifact)
                .filter(artifact -> artifact.getExtension().equals("jar"))
                .map(artifact -> artifact.getFile().toPath())
                .toList();
    }

    /** Lets the resolver read the project's pom, with its parents and imports, as it would a library's. */
    private record OnePom(File pom) implements WorkspaceReader {
        @Override
        public WorkspaceRepository getRepository() {
            return new WorkspaceRepository("project", pom);
        }

        @Override
        public @Nullable File findArtifact(Artifact artifact) {
            return artifact.getGroupId().equals(PROJECT.getGroupId()) ? pom : null;
        }

        @Override
        public List<String> findVersions(Artifact artifact) {
            return List.of();
        }
    }
}
