package dev.isobar.compiler.jar;

import dev.isobar.model.declaration.MavenArtifact;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The jar of a library on Isobar's own class path. Its file name has the version that Isobar was built with. */
public record InstalledLibrary(String version, Path jar) {
    public static InstalledLibrary of(MavenArtifact coordinates) throws IOException {
        Pattern name = Pattern.compile(Pattern.quote(coordinates.artifact()) + "-(\\d.*)\\.jar");
        return classPath().stream()
                .flatMap(jar -> Stream.of(name.matcher(String.valueOf(jar.getFileName())))
                        .filter(Matcher::matches)
                        .map(found -> new InstalledLibrary(found.group(1), jar)))
                // A jar with a classifier, such as the library's tests, has a longer name.
                .min(Comparator.comparingInt(library -> library.version().length()))
                .orElseThrow(() -> new IOException("This installation lacks the library " + coordinates));
    }

    /** The jars of these libraries and of their dependencies. */
    public static List<Path> jars(Collection<MavenArtifact> libraries) throws IOException {
        List<Path> jars = new ArrayList<>();
        for (MavenArtifact library : libraries.stream()
                .flatMap(MavenArtifact::withDependencies)
                .distinct()
                .toList()) {
            jars.add(of(library).jar());
        }
        return jars;
    }

    /** Asks the class loader, since an installed Isobar has its class path in a manifest. */
    private static List<Path> classPath() throws IOException {
        List<Path> jars = new ArrayList<>();
        for (URL manifest :
                Collections.list(InstalledLibrary.class.getClassLoader().getResources(JarFile.MANIFEST_NAME))) {
            if (manifest.openConnection() instanceof JarURLConnection jar
                    && jar.getJarFileURL().getProtocol().equals("file")) {
                jars.add(Path.of(URI.create(jar.getJarFileURL().toString())));
            }
        }
        return jars;
    }
}
