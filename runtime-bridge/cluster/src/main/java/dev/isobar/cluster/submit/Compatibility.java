package dev.isobar.cluster.submit;

import dev.isobar.cluster.failure.ClusterException;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Which clusters can run what Isobar builds. */
public final class Compatibility {
    /** The Java that Isobar's own classes in a jar need. */
    public static final int LEAST_JAVA = 17;

    private static final StormVersion OLDEST_STORM = new StormVersion(2, 6, 0);

    private static final int CLASS_VERSION_OF_JAVA_0 = 44;

    private Compatibility() {}

    /** Refuses a Storm that is too old. One that is newer than any known, or gives no version, is tried. */
    public static void checkStorm(String address, String stormVersion) throws ClusterException {
        checkStorm(address, StormVersion.parse(stormVersion));
    }

    private static void checkStorm(String address, Optional<StormVersion> storm) throws ClusterException {
        if (storm.isPresent() && storm.get().compareTo(OLDEST_STORM) < 0) {
            throw new ClusterException("Nimbus at %s runs Storm %s. Isobar submits to Storm %d.%d and later."
                    .formatted(address, storm.get(), OLDEST_STORM.major(), OLDEST_STORM.minor()));
        }
    }

    /** Refuses also a jar with a class too new for the workers' Java. */
    public static void check(Path jar, String address, WorkerPlatform workers) throws ClusterException {
        checkStorm(address, workers.storm());
        int workerJava = workers.java();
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
