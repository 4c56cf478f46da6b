package dev.isobar.workflows.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.api.AtomicFile;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.workflows.home.Folders;
import dev.isobar.workflows.state.BuildState;
import dev.isobar.workflows.state.EarlierRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * The stored record of the runs of one topology on one cluster: the last run, the one before it, and their
 * builds. Only the user can read them.
 */
public record RunRecord(Path folder) {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private static final String JAR = "topology.jar";
    private static final String THRIFT = "topology.thrift";
    private static final String DETAILS = "build.json";

    /** {@code manifest} and {@code previous} are empty for none. */
    record Stored(
            String id,
            String manifest,
            List<String> uncarried,
            EarlierRun.Completion course,
            boolean acked,
            String previous) {
        Stored {
            requireNonNull(id);
            requireNonNull(manifest);
            requireNonNull(uncarried);
            requireNonNull(course);
            requireNonNull(previous);
        }
    }

    /** {@code credentials} has only the keys, never the values. Older files have no {@code masked}. */
    record Details(
            String config,
            List<String> credentials,
            @Nullable List<MaskedSetting> masked) {}

    public Optional<EarlierRun> last() throws IOException {
        return read().map(stored -> new EarlierRun(
                stored.id(),
                new BuildState(Manifest.parse(stored.manifest()), stored.uncarried()),
                stored.course(),
                stored.acked()));
    }

    /** The id of the run that the last one replaced, if a rollback to it is possible. */
    Optional<String> previous() throws IOException {
        return read().map(Stored::previous).filter(id -> !id.isEmpty());
    }

    /** When it was last written; 0 if never. */
    public long time() {
        return file().toFile().lastModified();
    }

    /** Saves the record, and removes the builds of all but these two runs. */
    public void save(EarlierRun last, Optional<String> previous) throws IOException {
        Stored stored = new Stored(
                last.id(),
                last.build().manifest().map(Manifest::text).orElse(""),
                last.build().uncarried(),
                last.course(),
                last.acked(),
                previous.orElse(""));
        AtomicFile.writePrivate(file(), JSON.writeValueAsString(stored));
        List<Path> kept = List.of(buildFolder(stored.id()), buildFolder(stored.previous()));
        Folders.list(builds()).stream()
                .filter(build -> !kept.contains(build))
                .forEach(build -> FileUtils.deleteQuietly(build.toFile()));
    }

    /**
     * Saves a newer reading of a run. The link to the previous run is kept only if this is the run already recorded.
     */
    void update(EarlierRun run) throws IOException {
        save(run, read().filter(stored -> stored.id().equals(run.id())).map(Stored::previous));
    }

    /** Stores a run's build atomically, unless it is stored already. */
    StoredBuild storeBuild(String id, StoredBuild whole) throws IOException {
        StoredBuild build = whole.withoutMaskedValues();
        Submission submission = build.submission();
        if (!Files.isDirectory(buildFolder(id))) {
            // Where there are POSIX permissions, a temporary folder is its owner's alone.
            Path draft = Files.createTempDirectory(Files.createDirectories(builds()), "draft");
            Files.copy(submission.jar(), draft.resolve(JAR));
            Files.write(draft.resolve(THRIFT), submission.topology());
            String config = submission.withConfig(Resumption.KEYS, Map.of()).configJson();
            JSON.writeValue(draft.resolve(DETAILS).toFile(), new Details(config, build.credentials(), build.lacking()));
            Files.move(draft, buildFolder(id), StandardCopyOption.ATOMIC_MOVE);
        }
        return build(id, submission.name()).orElseThrow();
    }

    Optional<StoredBuild> build(String id, String topology) throws IOException {
        Path build = buildFolder(id);
        if (!Files.isDirectory(build)) {
            return Optional.empty();
        }
        Details details = JSON.readValue(build.resolve(DETAILS).toFile(), Details.class);
        byte[] thrift = Files.readAllBytes(build.resolve(THRIFT));
        Submission submission = new Submission(topology, build.resolve(JAR), thrift, details.config(), Map.of());
        return Optional.of(
                new StoredBuild(submission, details.credentials(), requireNonNullElse(details.masked(), List.of())));
    }

    private Optional<Stored> read() throws IOException {
        if (!Files.exists(file())) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(JSON.readValue(file().toFile(), Stored.class));
        } catch (JsonProcessingException e) {
            throw new IOException(
                    file()
                            + " is damaged. Delete it: Isobar then forgets the topology's last runs, and its state is not touched.",
                    e);
        }
    }

    private Path file() {
        return folder.resolve("record.json");
    }

    private Path builds() {
        return folder.resolve("builds");
    }

    /** The id comes from a cluster, so it is not trusted to be a file's name. */
    private Path buildFolder(String id) {
        return builds().resolve("run-" + UUID.nameUUIDFromBytes(id.getBytes(UTF_8)));
    }
}
