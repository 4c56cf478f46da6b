package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.sandbox.SandboxRun;
import dev.isobar.workflows.sandbox.SandboxRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Starts topology files in the sandbox, waits for them, and reads what they wrote. */
final class Runs {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_LONG_FOR_INTS);

    private Runs() {}

    /** Paths among the parameters are relative to {@code caller}. */
    static SandboxRun start(SandboxRunner runner, Path file, Path caller, Map<String, String> parameters)
            throws Exception {
        return runner.run(
                TopologyFile.read(file).topology(), new Bindings(file.getParent(), caller, parameters), progress -> {});
    }

    static TopologyReading await(SandboxRun run, Predicate<TopologyReading> condition) throws Exception {
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(3));
        TopologyReading reading = run.cluster().read(run.topology().id());
        while (!condition.test(reading) && deadline.pause()) {
            reading = run.cluster().read(run.topology().id());
        }
        assertThat(reading).matches(condition);
        return reading;
    }

    static long acked(TopologyReading reading, String component) {
        return reading.component(component)
                .map(found -> found.counts().acked().orElse(0))
                .orElse(0L);
    }

    /** Each whole line of a JSON Lines file, as the values of these fields. */
    static List<List<Object>> rows(Path file, String... fields) {
        try {
            String text = Files.exists(file) ? Files.readString(file) : "";
            List<List<Object>> rows = new ArrayList<>();
            for (String line :
                    text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
                Map<String, Object> row = JSON.readValue(line, new TypeReference<>() {});
                rows.add(Stream.of(fields).map(row::get).toList());
            }
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
