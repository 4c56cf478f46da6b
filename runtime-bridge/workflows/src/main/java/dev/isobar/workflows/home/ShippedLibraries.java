package dev.isobar.workflows.home;

import dev.isobar.compiler.library.LibraryResolver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The libraries of components that come with Isobar, each as {@code isobar-NAME.jar}. A project has none until it is added. */
public record ShippedLibraries(Optional<Path> folder) {
    private static final String PREFIX = "isobar-";
    private static final String SUFFIX = ".jar";

    /** Those in the folder that the launcher passes as {@code isobar.libraries}. */
    public static ShippedLibraries ofLauncher() {
        return new ShippedLibraries(
                Optional.ofNullable(System.getProperty("isobar.libraries")).map(Path::of));
    }

    public List<String> names() throws IOException {
        return folder.isEmpty()
                ? List.of()
                : Folders.list(folder.get()).stream()
                        .map(jar -> String.valueOf(jar.getFileName()))
                        .filter(name -> name.startsWith(PREFIX) && name.endsWith(SUFFIX))
                        .map(name -> name.substring(PREFIX.length(), name.length() - SUFFIX.length()))
                        .sorted()
                        .toList();
    }

    /** Adds a library to a project. {@code library} is one of these by its name, the path of a jar, or Maven coordinates. */
    public void add(String library, Path project, LibraryResolver resolver) throws IOException {
        if (names().contains(library)) {
            resolver.addJar(project, folder.orElseThrow().resolve(PREFIX + library + SUFFIX));
        } else if (library.endsWith(SUFFIX)) {
            resolver.addJar(project, Path.of(library));
        } else {
            resolver.add(project, library);
        }
    }
}
