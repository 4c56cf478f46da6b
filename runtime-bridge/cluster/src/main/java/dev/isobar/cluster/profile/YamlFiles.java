package dev.isobar.cluster.profile;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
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
    /** Created on first use, since building the mapper would slow the window's start. */
    private static final class Lazy {
        static final ObjectMapper MAPPER = YAMLMapper.builder()
                .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
                .build();
    }

    public <T> T read(Path file, Class<T> type) throws ClusterException {
        try (InputStream in = Files.newInputStream(file)) {
            return Lazy.MAPPER.readValue(in, type);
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

    /** A crash leaves the old file or the new, never a part. Only the user can read it. */
    public void save(Path file, Object value) throws ClusterException {
        try {
            AtomicFile.writePrivate(file, Lazy.MAPPER.writeValueAsString(value));
        } catch (IOException e) {
            throw new ClusterException("Cannot save %s: %s.".formatted(file, Causes.describe(e)), e);
        }
    }
}
