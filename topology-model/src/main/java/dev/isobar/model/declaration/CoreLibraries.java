package dev.isobar.model.declaration;

/** The libraries that the engine and the state stores need. A connector to the same kind of server shares them. */
public final class CoreLibraries {
    /** Every topology needs this, since rejected records are kept as JSON. */
    public static final MavenArtifact JSON = MavenArtifact.of("com.fasterxml.jackson.core:jackson-core");

    public static final MavenArtifact REDIS = MavenArtifact.of(
            "redis.clients:jedis", "org.apache.commons:commons-pool2", "com.google.code.gson:gson", "org.json:json");
    public static final MavenArtifact H2 = MavenArtifact.of("com.h2database:h2");
    public static final MavenArtifact POSTGRES = MavenArtifact.of("org.postgresql:postgresql");

    private CoreLibraries() {}
}
