package dev.isobar.sandbox.testing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Packs test spouts and bolts into a jar that a worker can run. */
public final class TopologyJar {
    private TopologyJar() {}

    /** Writes a new jar in the folder, with the classes and all that are nested in the same top-level classes. */
    public static Path pack(Path folder, Class<?>... classes) throws IOException {
        List<Class<?>> members = Arrays.stream(classes)
                .flatMap(type -> Arrays.stream(type.getNestMembers()))
                .distinct()
                .toList();
        Path jar = Files.createTempFile(folder, "topology", ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Class<?> member : members) {
                String name = member.getName().replace('.', '/') + ".class";
                out.putNextEntry(new JarEntry(name));
                try (InputStream in = member.getResourceAsStream("/" + name)) {
                    in.transferTo(out);
                }
            }
        }
        return jar;
    }
}
