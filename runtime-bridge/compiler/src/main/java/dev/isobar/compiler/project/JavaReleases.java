package dev.isobar.compiler.project;

import dev.isobar.api.process.NewestClass;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.compiler.library.Pom;
import dev.isobar.model.Place;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.ProjectLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the user when a project needs a newer Java than it can be built for. */
final class JavaReleases {
    /** javac's codes for language that a later release has. Of some it knows only that it was once reserved or forbidden. */
    private static final Pattern NEWER_LANGUAGE = Pattern.compile(
            "compiler\\.err\\.(feature\\.not\\.supported\\.in\\.source|preview\\.feature\\.disabled|underscore\\.as\\.identifier|call\\.must\\.be\\.first).*");

    private final LastResult<Map<Path, NewestClass>> lastLibraries = new LastResult<>();

    /** An error if a library is too new. javac would call its classes bad, or missing. */
    List<Problem> inLibraries(ProjectLayout project, Libraries libraries, WorkerJava java)
            throws IOException, InterruptedException {
        Map<Path, NewestClass> newest =
                lastLibraries.of(FileVersion.of(libraries.visible()), () -> newestClasses(libraries.visible()));
        List<Path> tooNew = libraries.visible().stream()
                .filter(jar -> newest.containsKey(jar) && newest.get(jar).java() > java.usable())
                .toList();
        return newest.entrySet().stream()
                .filter(library -> tooNew.contains(library.getKey()))
                .max(Comparator.comparingInt((Map.Entry<Path, NewestClass> library) ->
                                library.getValue().java())
                        .thenComparingInt(library -> -tooNew.indexOf(library.getKey())))
                .map(library -> Problem.error(
                        new Place.InFile(project.pom(), 1),
                        "The library %s needs Java %d%s. %s"
                                .formatted(
                                        library.getKey().getFileName(),
                                        library.getValue().java(),
                                        tooNew.size() > 1 ? ", and " + (tooNew.size() - 1) + " more are too new" : "",
                                        java.limit())))
                .stream()
                .toList();
    }

    private static Map<Path, NewestClass> newestClasses(List<Path> jars) throws IOException {
        Map<Path, NewestClass> newest = new HashMap<>();
        for (Path jar : jars) {
            try {
                NewestClass.in(jar).ifPresent(found -> newest.put(jar, found));
            } catch (IOException e) {
                throw new IOException("The library " + jar + " cannot be read: " + e.getMessage(), e);
            }
        }
        return newest;
    }

    /** What to add to compile errors with these codes, where the release may be their cause. Otherwise empty. */
    static String behind(Stream<String> errorCodes, ProjectLayout project, WorkerJava java) throws IOException {
        int asked = Pom.of(project.folder()).javaRelease().orElse(0);
        String compiled = "The code is compiled for Java " + java.usable();
        if (asked > java.usable()) {
            return compiled + ", and pom.xml asks for " + asked + ". " + java.limit();
        }
        return java.isOlderThanIsobars() || errorCodes.anyMatch(NEWER_LANGUAGE.asMatchPredicate())
                ? compiled + ". " + java.limit()
                : "";
    }
}
