package dev.isobar.cluster.profile;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.isobar.api.AtomicFile;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes YAML files, with failures that name the place. */
public final class YamlFiles {
    /** Slow to build, so the window's start should not load this class. */
    private static final ObjectMapper MAPPER = YAMLMapper.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    private YamlFiles() {}

    public static <T> T read(Path file, Class<T> type) throws ClusterException {
        try (InputStream in = Files.newInputStream(file)) {
            return MAPPER.readValue(in, type);
        } catch (UnrecognizedPropertyException e) {
            throw new ClusterException("%s: \"%s\" is not a setting.".formatted(file, e.getPropertyName()), e);
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw new ClusterException("%s%s: %s.".formatted(file, line, Causes.firstLine(e.getOriginalMessage())), e);
        } catch (IOException e) {
            throw new ClusterException(
                    "Cannot read %s: %s."
                            .formatted(file, Files.exists(file) ? Causes.describe(e) : "there is no such file"),
                    e);
        }
    }

    /** Refuses a file of another version. For the messages, {@code kind} names the file and {@code content} what is in it. */
    public static void checkVersion(Path file, int expected, String kind, String content) throws ClusterException {
        int version = read(file, JsonNode.class).path("version").asInt();
        if (version > expected) {
            throw new ClusterException("%s was written by a newer Isobar (format %d). Update Isobar to use %s."
                    .formatted(file, version, content));
        }
        if (version < expected) {
            throw new ClusterException("%s is not %s: it lacks \"version: %d\".".formatted(file, kind, expected));
        }
    }

    /** A crash leaves the old file or the new, never a part. Only the user can read it. */
    public static void save(Path file, Object value) throws ClusterException {
        try {
            AtomicFile.writePrivate(file, MAPPER.writeValueAsString(value));
        } catch (IOException e) {
            throw ClusterException.cannot("save " + file, e);
        }
    }
}
