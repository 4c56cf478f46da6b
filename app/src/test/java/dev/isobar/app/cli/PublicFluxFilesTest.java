package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.api.Secrets;
import dev.isobar.compiler.library.Pom;
import dev.isobar.workflows.RealFlux;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Other people's Flux files, which are not part of the project. {@code -Dflux.files} names their folder. */
class PublicFluxFilesTest {
    private static final Path FILES = Path.of(System.getProperty("flux.files", "../../shared/flux"))
            .toAbsolutePath()
            .normalize();

    private static final Map<String, String> REFUSALS = Map.of(
            "bad_hbase.yaml", "The file is invalid: Flux finds no constructor of org.apache.storm.tuple.Fields",
            "test_topology.yaml", "names no classes and has no streams",
            "existing-topology.yaml", "the Java class org.apache.storm.flux.test.SimpleTopologySource builds it",
            "existing-topology-trident.yaml",
                    "the Java class org.apache.storm.flux.test.TridentTopologySource builds it");

    /** By a part of the Flux file's path. */
    private static final Map<String, String> FILTERS = Map.of(
            "eventhub", "dev.properties",
            "metron-indexing", "elasticsearch.properties",
            "metron-profiler", "profiler.properties",
            "simple_hdfs", "hdfs_bolt.properties",
            "simple_hbase", "hbase_bolt.properties",
            "substitution-test", "test.properties");

    @TempDir
    Path folder;

    @AutoClose
    private final RealFlux flux = new RealFlux(
            FILES.resolve("apache+stormcrawler/core/src/main/resources"),
            FILES.resolve("apache+storm/flux/flux-core/src/test/resources"));

    PublicFluxFilesTest() throws IOException {}

    @TestFactory
    Stream<DynamicTest> eachMeansTheSameAfterExportOrIsRefusedWithItsReason() throws IOException {
        assumeTrue(Files.isDirectory(FILES), "There is no folder of Flux files at " + FILES);
        List<Path> all;
        try (Stream<Path> files = Files.walk(FILES)) {
            all = files.sorted().toList();
        }
        return all.stream()
                .filter(file -> file.toString().matches(".*\\.(yaml|flux)"))
                .map(file -> DynamicTest.dynamicTest(
                        FILES.relativize(file).toString(),
                        () -> check(
                                file,
                                all.stream()
                                        .filter(other -> FILTERS.entrySet().stream()
                                                .anyMatch(
                                                        pair -> file.toString().contains(pair.getKey())
                                                                && other.endsWith(pair.getValue())))
                                        .findFirst())));
    }

    private void check(Path file, Optional<Path> filter) throws Exception {
        String name = String.valueOf(file.getFileName());
        Path project = Files.createTempDirectory(folder, "project");
        // With a pom of its own, the project gets no library to fetch.
        Pom.ensure(project);
        CommandResult.User user = new CommandResult.User(new Home(folder.resolve("home")));
        CommandResult imported = filter.isPresent()
                ? user.isobar("import", file, "-o", project, "--filter", filter.get())
                : user.isobar("import", file, "-o", project);
        String refusal =
                name.matches(".*-(conf|default)\\.yaml") ? "the file has no spouts or bolts" : REFUSALS.get(name);
        if (refusal != null) {
            assertThat(imported.status()).isEqualTo(1);
            assertThat(imported.err()).contains(name + ":", refusal);
            return;
        }
        assertThat(imported.status()).as(imported.err()).isZero();
        if (name.endsWith(".flux")) {
            assertThat(imported.out())
                    .contains("/crawler-default.yaml is not near the file, so it is probably inside a library's jar");
        }
        Path exported = project.resolve("exported.yaml");
        CommandResult export = user.isobar("export", project, "--flux", exported);
        assertThat(export.status()).as(export.err()).isZero();
        assertThat(export.err()).doesNotContain("LEFT OUT");

        Map<String, String> values = values(filter);
        user.keychain.forEach(
                (account, value) -> values.put("ENV-" + Secrets.variable(account.split(" ", -1)[2]), value));
        assertThat(meaning(exported, values)).isEqualTo(meaning(file, values));
    }

    private static Map<String, String> values(Optional<Path> filter) throws IOException {
        Properties properties = new Properties();
        if (filter.isPresent()) {
            try (InputStream in = Files.newInputStream(filter.get())) {
                properties.load(in);
            }
        }
        Map<String, String> values =
                new HashMap<>(Map.of("ENV-PATH", "/bin", "hbase.provider.impl", "a.B", "http-agent-version", "1.0"));
        properties.forEach((key, value) -> values.put(key.toString(), value.toString()));
        return values;
    }

    private JsonNode meaning(Path file, Map<String, String> values) throws Exception {
        // Flux 2.4.0 has no worker hooks, so they are compared as the components that they are spelled like.
        String yaml = Files.readString(file).replace("workerHooks:", "components:");
        // It looks for included files in the current folder.
        yaml = Pattern.compile(" file: \"(\\w[^\"]*)\"")
                .matcher(yaml)
                .replaceAll(
                        include -> Matcher.quoteReplacement(" file: '" + file.resolveSibling(include.group(1)) + "'"));
        // It replaces only the last placeholder on a line, and Metron has lines with two.
        yaml = Pattern.compile("\\$\\{([^}]+)}(?=.*\\$\\{)")
                .matcher(yaml)
                .replaceAll(use -> Matcher.quoteReplacement(values.getOrDefault(use.group(1), use.group())));
        return flux.meaning(yaml, values);
    }
}
