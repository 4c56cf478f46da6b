package dev.isobar.cluster.submit;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Which clusters can run what Isobar builds. */
public final class Compatibility {
    /** The Storm releases that can be submitted to: Thrift and the workers' classes are the same throughout. */
    public static final String STORM_SERIES = "2.8";

    /** The Java that Storm 2.8 needs, and so the least that its workers have. */
    public static final int LEAST_JAVA = 17;

    private static final int CLASS_VERSION_OF_JAVA_0 = 44;

    private Compatibility() {}

    /** Refuses a cluster of another Storm series. */
    public static void checkStorm(String address, String stormVersion) throws ClusterException {
        if (!stormVersion.startsWith(STORM_SERIES + ".")) {
            throw new ClusterException("Nimbus at %s runs Storm %s. Isobar submits only to Storm %s.x."
                    .formatted(address, Causes.firstLine(stormVersion), STORM_SERIES));
        }
    }

    /** Refuses also a jar with a class too new for the workers' Java. */
    public static void check(Path jar, String address, String stormVersion, int workerJava) throws ClusterException {
        checkStorm(address, stormVersion);
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                int needed = isAlwaysLoadable(entry.getName()) ? javaNeededBy(zip, entry) : 0;
                if (needed > workerJava) {
                    throw new ClusterException(
                            "%s in %s needs Java %d, but the workers of %s have Java %d. Compile it for Java %d or, if they have a newer one, say so in the cluster's profile."
                                    .formatted(
                                            entry.getName(),
                                            jar.getFileName(),
                                            needed,
                                            address,
                                            workerJava,
                                            workerJava));
                }
            }
        } catch (IOException e) {
            throw ClusterException.cannot("read the jar " + jar, e);
        }
    }

    private static boolean isAlwaysLoadable(String name) {
        return name.endsWith(".class") && !name.startsWith("META-INF/") && !name.endsWith("module-info.class");
    }

    private static int javaNeededBy(ZipFile zip, ZipEntry classFile) throws IOException {
        try (DataInputStream in = new DataInputStream(zip.getInputStream(classFile))) {
            in.skipNBytes(Integer.BYTES + Short.BYTES); // The magic number and the minor version.
            return in.readUnsignedShort() - CLASS_VERSION_OF_JAVA_0;
        }
    }
}
