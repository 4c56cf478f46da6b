package dev.isobar.compiler.export;

import dev.isobar.compiler.jar.TopologyJar;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;

/** The libraries that built-in components use directly. Maven brings what those depend on. */
enum BuiltInLibrary {
    JACKSON("com.fasterxml.jackson.core", "jackson-core", "com.fasterxml.jackson.core.JsonFactory"),
    CSV("org.apache.commons", "commons-csv", "org.apache.commons.csv.CSVFormat"),
    IO("commons-io", "commons-io", "org.apache.commons.io.IOUtils"),
    KAFKA("org.apache.kafka", "kafka-clients", "org.apache.kafka.clients.consumer.KafkaConsumer"),
    REDIS("redis.clients", "jedis", "redis.clients.jedis.Jedis"),
    H2("com.h2database", "h2", "org.h2.Driver"),
    POSTGRES("org.postgresql", "postgresql", "org.postgresql.Driver"),
    NULLNESS("org.jspecify", "jspecify", "org.jspecify.annotations.Nullable"),
    LOGGING("org.slf4j", "slf4j-api", "org.slf4j.Logger");

    private final String group;
    private final String artifact;
    private final String className;

    BuiltInLibrary(String group, String artifact, String className) {
        this.group = group;
        this.artifact = artifact;
        this.className = className;
    }

    /**
     * Those that these sources import, and those with one of these classes.
     *
     * @param classNames as a declaration names the libraries that it needs to run
     */
    static List<BuiltInLibrary> neededBy(Collection<String> sources, Set<String> classNames) {
        return Stream.of(values())
                .filter(library -> library == LOGGING
                        || classNames.contains(library.className)
                        || sources.stream().anyMatch(library::isImportedBy))
                .toList();
    }

    boolean isImportedBy(String java) {
        String prefix = this == KAFKA ? group : className.substring(0, className.lastIndexOf('.'));
        return java.contains("import " + prefix + ".") || java.contains("import static " + prefix + ".");
    }

    /** In the version that Isobar itself runs with. */
    Dependency dependency() throws IOException {
        String jar = String.valueOf(TopologyJar.homeOf(className).getFileName());
        Matcher version = Pattern.compile(".*" + Pattern.quote(artifact) + "-(\\d.*)\\.jar")
                .matcher(jar);
        if (!version.matches()) {
            throw new IOException("The name of " + jar + " does not tell the version of " + artifact);
        }
        Dependency dependency = new Dependency();
        dependency.setGroupId(group);
        dependency.setArtifactId(artifact);
        dependency.setVersion(version.group(1));
        // Every worker has these.
        dependency.setScope(this == NULLNESS || this == LOGGING ? "provided" : null);
        return dependency;
    }
}
