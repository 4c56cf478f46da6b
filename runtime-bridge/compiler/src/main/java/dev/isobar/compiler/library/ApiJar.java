package dev.isobar.compiler.library;

import dev.isobar.api.AtomicFile;
import dev.isobar.compiler.jar.TopologyJar;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A copy of Isobar's API in a project, with its sources, for other IDEs. Isobar itself never reads or packs the copy,
 * so a stale copy does no harm.
 */
public final class ApiJar {
    static final String GROUP = "dev.isobar";
    static final String ARTIFACT = "isobar-api";
    static final String PATH = "lib/isobar-api.jar";

    /** With a fixed time, the same API gives the same bytes, and git sees no change. */
    private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private ApiJar() {}

    public static boolean isNamedBy(String group, String artifact) {
        return GROUP.equals(group) && ARTIFACT.equals(artifact);
    }

    /** Writes the jar, and lists it in the project's pom, unless they are up to date. */
    public static void provide(Path project) throws IOException {
        Path jar = project.resolve(PATH);
        byte[] bytes = bytes();
        if (!Files.exists(jar) || !Arrays.equals(Files.readAllBytes(jar), bytes)) {
            Files.createDirectories(jar.getParent());
            Files.write(jar, bytes);
        }
        Pom pom = Pom.of(project);
        if (pom.model().getDependencies().stream().noneMatch(one -> isNamedBy(one.getGroupId(), one.getArtifactId()))) {
            AtomicFile.write(project.resolve(Pom.FILE), pom.withApi().text());
        }
    }

    private static byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            TopologyJar.visit(TopologyJar.api(), (path, file) -> {
                String name = path.replaceFirst("^META-INF/sources/", "");
                if (!name.startsWith("META-INF/")) {
                    ZipEntry entry = new ZipEntry(name);
                    entry.setTimeLocal(TIME);
                    zip.putNextEntry(entry);
                    Files.copy(file, zip);
                }
            });
        }
        return bytes.toByteArray();
    }
}
