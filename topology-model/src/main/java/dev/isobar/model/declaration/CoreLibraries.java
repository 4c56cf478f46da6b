package dev.isobar.model.declaration;

import java.util.List;

/** The libraries that the engine and the state stores need. A connector to the same kind of server shares them. */
public final class CoreLibraries {
    /** Every topology needs this, since rejected records are kept as JSON. */
    public static final MavenArtifact JSON = MavenArtifact.of("com.fasterxml.jackson.core:jackson-core");

    public static final MavenArtifact JSON_BINDING = MavenArtifact.of(
            "com.fasterxml.jackson.core:jackson-databind", "com.fasterxml.jackson.core:jackson-annotations");

    public static final MavenArtifact REDIS = MavenArtifact.of(
            "redis.clients:jedis",
            "redis.clients.authentication:redis-authx-core",
            "org.apache.commons:commons-pool2",
            "com.google.code.gson:gson",
            "org.json:json");
    public static final MavenArtifact H2 = MavenArtifact.of("com.h2database:h2");
    public static final MavenArtifact POSTGRES = MavenArtifact.of("org.postgresql:postgresql");

    /** An export must name Jackson's data binding, or it would get Avro's version beside Isobar's core. */
    public static final List<MavenArtifact> AVRO = List.of(MavenArtifact.of("org.apache.avro:avro"), JSON_BINDING);

    /** Only container files are compressed. */
    public static final List<MavenArtifact> AVRO_CODECS = List.of(
            MavenArtifact.of("org.xerial.snappy:snappy-java"),
            MavenArtifact.of("com.github.luben:zstd-jni"),
            MavenArtifact.of("org.apache.commons:commons-compress", "org.apache.commons:commons-lang3"));

    /** Wire parses .proto text. Its code generators are left out. */
    public static final List<MavenArtifact> PROTOBUF = List.of(
            MavenArtifact.of(
                    "com.squareup.wire:wire-schema-jvm",
                    "com.squareup.wire:wire-runtime-jvm",
                    "com.squareup.okio:okio-jvm",
                    "org.jetbrains.kotlin:kotlin-stdlib",
                    "com.google.guava:guava"),
            MavenArtifact.of("com.google.protobuf:protobuf-java"));

    private CoreLibraries() {}
}
