package dev.isobar.cluster.submit;

import dev.isobar.api.process.NewestClass;
import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Which clusters can run what Isobar builds. */
public final class Compatibility {
    /** The Java that Isobar's own classes in a jar need. */
    public static final int LEAST_JAVA = 17;

    private static final StormVersion OLDEST_STORM = new StormVersion(2, 4, 0);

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
        try {
            Optional<NewestClass> tooNew = NewestClass.in(jar).filter(newest -> newest.java() > workers.java());
            if (tooNew.isPresent() && workers.java() < LEAST_JAVA) {
                throw new ClusterException("%s needs Java %d, which the workers of %s lack. %s"
                        .formatted(jar.getFileName(), tooNew.get().java(), address, workers.describeJava()));
            }
            if (tooNew.isPresent()) {
                throw new ClusterException(
                        "%s in %s needs Java %d, but the workers of %s have Java %d. Compile it for Java %d or, if they have a newer one, say so in the cluster's profile."
                                .formatted(
                                        tooNew.get().entry(),
                                        jar.getFileName(),
                                        tooNew.get().java(),
                                        address,
                                        workers.java(),
                                        workers.java()));
            }
        } catch (IOException e) {
            throw ClusterException.cannot("read the jar " + jar, e);
        }
    }
}
