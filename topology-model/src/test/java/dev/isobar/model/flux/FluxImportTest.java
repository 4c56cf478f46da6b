package dev.isobar.model.flux;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptType;
import dev.isobar.model.own.SharedTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FluxImportTest {
    private static final String GRAPH = """
            name: shop
            spouts:
              - {id: in, className: shop.In}
            streams:
              - {from: in, to: out, grouping: {type: SHUFFLE}}
            bolts:
              - id: out
                className: shop.Out
            """;

    private static final String EVERYTHING = """
            name: shop
            config:
              topology.workers: ${workers}
              version: "${version}"
              nested: {list: [1, 2.5, "3", null], big: 9223372036854775807}
            includes:
              - {resource: true, file: /in-a-jar.yaml, override: true}
            components:
              - {id: time, className: java.time.Duration, factory: ofHours, factoryArgs: [10]}
              - id: map
                className: java.util.HashMap
                configMethods: [{name: put, args: [a, {1: [b]}]}, {name: put, args: [c, ""]}, {name: clear}]
              - {id: spare, className: shop.Spare}
            spouts:
              - {id: in, className: shop.In$Nested, constructorArgs: [ref: time], numTasks: 4, parallelism: 2, onHeapMemoryLoad: 64, offHeapMemoryLoad: 32, cpuLoad: 10}
            bolts:
              - id: out
                className: shop.Out
                constructorArgs: [reflist: [time, time]]
                properties: [{name: map, ref: map}, {name: size, value: 3}]
                configMethods: [{name: add, args: ["null"]}, {name: withRange, args: [1, 9]}]
              - id: split
                className: org.apache.storm.flux.wrappers.bolts.FluxShellBolt
                constructorArgs: [[python3, -u, split.py, --fast], [word]]
                configMethods:
                  - {name: setNamedStream, args: [bad, [line, why]]}
                  - {name: addComponentConfig, args: [topology.tick.tuple.freq.secs, 5]}
            streams:
              - {from: in, to: out, grouping: {type: DIRECT, streamId: aimed}}
              - {from: in, to: split, grouping: {type: CUSTOM, customClass: {className: shop.ByHost, constructorArgs: [2]}}}
              - {from: split, to: out, grouping: {type: FIELDS, args: [why], streamId: bad}}
              - {from: __system, to: out, grouping: {type: ALL, streamId: __tick}}
            workerHooks:
              - {id: hook, className: shop.Hook, constructorArgs: [ref: time]}
            """;

    @TempDir
    Path folder;

    private FluxImport read(String yaml) throws IOException {
        return read(yaml, "");
    }

    private FluxImport read(String yaml, String filter) throws IOException {
        Path file = Files.writeString(folder.resolve("flux.yaml"), yaml);
        return FluxImport.from(new FluxSource(
                file, FluxFilter.read(Files.writeString(folder.resolve("filter"), filter)), folder, List.of()));
    }

    private CheckedTopology checked(FluxImport imported) throws IOException {
        Topology saved = TopologyFile.parse(
                        folder.resolve("shop.topology.yaml"), TopologyFile.spell(imported.topology()))
                .topology();
        assertThat(saved).isEqualTo(imported.topology());
        return Checker.check(saved, Bindings.defaults(folder));
    }

    private String config(FluxImport imported) throws IOException {
        return ConfigText.spell(
                new ConfigValue.Entries(checked(imported).config().values()));
    }

    @Test
    void everyPartOfTheFormatIsDrawn() throws IOException {
        CheckedTopology checked = checked(read(EVERYTHING, "workers=2\nversion=1.0"));

        assertThat(checked.problems()).isEmpty();
        assertThat(checked.config().get("version")).contains(new ConfigValue.Text("1.0"));
        assertThat(checked.components().values())
                .extracting(CheckedComponent::type)
                .containsExactlyInAnyOrder(JavaType.SPOUT, JavaType.BOLT, ScriptType.BOLT);
        assertThat(checked.topology().component("in").orElseThrow().streams()).containsExactly("default", "aimed");
        assertThat(ScriptType.command(checked.component("split").orElseThrow().values()))
                .containsExactly("python3", "-u", "split.py", "--fast");
        assertThat(Recipe.named(checked.shared(), SharedTables.OBJECTS))
                .extracting(Recipe.Named::name)
                .containsExactly("time", "spare", "ByHost");
        assertThat(Recipe.objects(checked.component("out").orElseThrow().values()))
                .extracting(Recipe.Named::name)
                .containsExactly("map");
    }

    @Test
    void whatIsExportedImportsAsTheSameDrawing() throws IOException {
        CheckedTopology checked = checked(read(EVERYTHING));
        FluxText text = new FluxText("shop", checked.config(), Optional.of(name -> name));

        assertThat(new PlainFlux(checked, Map.of(), text, false).write(Map.of()))
                .isEmpty();

        assertThat(text.placeholders()).containsExactly("version", "workers");
        assertThat(read(text.text(List.of("${a comment}"))).topology()).isEqualTo(checked.topology());
    }

    @Test
    void aComponentsOwnConfigIsDrawnAndWinsOverItsCountsAndLoads() throws IOException {
        CheckedTopology checked = checked(read(GRAPH + """
                    numTasks: 2
                    cpuLoad: 10
                    config:
                      topology.tick.tuple.freq.secs: ${tick}
                      topology.component.cpu.pcore.percent: 50
                      topology.tasks: 6
                      db.password: hunter2
                """, "tick=5"));
        CheckedComponent out = checked.component("out").orElseThrow();

        assertThat(out.component().count(ParallelismField.TASKS)).isEqualTo("6");
        assertThat(checked.config(out).values())
                .containsEntry("topology.tick.tuple.freq.secs", new ConfigValue.Whole(5))
                .containsEntry(Settings.CPU_PERCENT, new ConfigValue.Whole(50))
                .doesNotContainKey("topology.tasks");
        assertThat(TopologyFile.spell(checked.topology())).doesNotContain("hunter2");
    }

    @Test
    void aComponentsOwnConfigGoesToTheFluxOfStorm3AndBack() throws IOException {
        CheckedTopology checked = checked(
                read(EVERYTHING.replace("className: shop.Out\n", "className: shop.Out\n    config: {a: [1, b]}\n")));
        FluxText text = new FluxText("shop", checked.config(), Optional.of(name -> name));

        assertThat(new PlainFlux(checked, Map.of(), text, true).write(Map.of())).isEmpty();

        assertThat(checked.topology().component("out").orElseThrow().config().values())
                .containsOnlyKeys("a");
        assertThat(read(text.text(List.of())).topology()).isEqualTo(checked.topology());
    }

    @Test
    void whatMavenWouldFillInBecomesAParameter() throws IOException {
        Files.writeString(folder.resolve("agent.yaml"), """
                config:
                  version: @version@
                  both: [@project.version@-@version@]
                  quoted: "@version@"
                  mail: me@a.org@b
                """);

        FluxImport imported = read(GRAPH + "includes: [{file: agent.yaml}]", "version=three\nproject.version=four");

        assertThat(imported.topology().parameters()).containsOnlyKeys("version", "project.version");
        assertThat(checked(imported).config().values())
                .containsEntry("version", new ConfigValue.Text("three"))
                .containsEntry("both", new ConfigValue.Items(List.of(new ConfigValue.Text("four-three"))))
                .containsEntry("quoted", new ConfigValue.Text("@version@"))
                .containsEntry("mail", new ConfigValue.Text("me@a.org@b"));
        assertThat(read(GRAPH + "includes: [{file: agent.yaml}]").unset()).containsKeys("version");
    }

    @Test
    void wordsMeanWhatTheyDoToFlux() throws IOException {
        assertThat(config(read(GRAPH + "config: {a: no, b: 010, c: 1e3, d: 1_000, e: 'no', f: ~, g: !!str 5}")))
                .isEqualTo("{a: false, b: 8, c: 1000.0, d: 1000, e: no, f: null, g: \"5\"}");
    }

    @Test
    void aFiltersValuesAreReadAsYamlWhereTheyStand() throws IOException {
        FluxImport imported = read(GRAPH + """
                config:
                  a: ${yes}
                  b: "${yes}"
                  c: ${none}
                  d: ${list}
                  e: ${list[1]}
                  f: [${two}, c]
                  g: ${n}000
                  h: ${quoted}
                """, "yes=yes\nnone=\nlist=[\"x\", \"y\"]\ntwo=a, b\nn=5\nquoted='7'");

        assertThat(config(imported))
                .isEqualTo("{a: true, b: yes, c: null, d: [x, y], e: y, f: [a, b, c], g: 5000, h: \"7\"}");
        assertThat(imported.topology().parameters()).containsOnlyKeys("yes", "none", "list[1]", "quoted");
        assertThat(imported.remarks()).hasSize(4).allMatch(remark -> remark.contains("written out"));
    }

    @Test
    void includesAreMergedInTheirOrderAndOneLevelDeep() throws IOException {
        Files.writeString(
                folder.resolve("defaults.yaml"),
                "name: other\nconfig: {a: 2, b: 2, c: 2}\nbolts: [{id: out, className: shop.Ignored}]\nincludes: [{file: flux.yaml}]");
        Files.writeString(
                Files.createDirectories(folder.resolve("src/main/resources")).resolve("site.yaml"),
                "config: {b: 3}\nspouts: [{id: in, className: shop.Site}]");

        FluxImport imported = read(
                GRAPH
                        + "config: {a: 1}\nincludes: [{file: defaults.yaml}, {file: /site.yaml, resource: yes, override: true}]");

        assertThat(config(imported)).isEqualTo("{a: 1, b: 3, c: 2}");
        assertThat(imported.definitions())
                .extracting(made -> made.recipe().className())
                .containsExactly("shop.Site", "shop.Out");
        assertThat(imported.remarks())
                .anyMatch(
                        remark -> remark.startsWith("defaults.yaml:4: Flux ignores the includes of an included file"));
    }

    @Test
    void aFilterCanBeUtf8() throws IOException {
        assertThat(config(read(GRAPH + "config: {city: ${city}}", "city=Москва")))
                .isEqualTo("{city: Москва}");
    }

    @Test
    void aNoBreakSpaceAfterAKeyIsNamedInBothFormats() {
        assertThatThrownBy(() -> read(GRAPH.replace("name: ", "name:\u00a0")))
                .hasMessageContainingAll("flux.yaml:1:", "no-break space");
        assertThatThrownBy(() -> TopologyFile.parse(folder.resolve("a"), "isobar:\u00a01\ncomponents:\n"))
                .hasMessageContainingAll("a:1:", "no-break space");
    }

    @Test
    void aliasesAndMergesAreWrittenOut() throws IOException {
        assertThat(config(read(GRAPH + "config:\n  a: &base {x: 1, y: 2}\n  b: {<<: *base, y: 3}")))
                .isEqualTo("{a: {x: 1, y: 2}, b: {y: 3, x: 1}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "    properties: [{name: password, value: s3cr3t}]",
                "    properties: [{name: dbPassword, value: \"${db}\"}]",
                "    configMethods: [{name: withApiKey, args: [s3cr3t]}]",
                "    configMethods: [{name: put, args: [ssl.key.password, s3cr3t]}]",
                "    configMethods: [{name: withCredentials, args: [sa, s3cr3t]}]",
                "    constructorArgs: [{dataSource.password: s3cr3t}]",
                "    constructorArgs: [{Authorization: s3cr3t}]",
                "    constructorArgs: [\"amqp://sa:s3cr3t@broker/shop\"]",
                "    constructorArgs: [\"jdbc:mysql://db/shop?password=s3cr3t\"]",
                "    constructorArgs: [\"jdbc:mysql://db/shop?password=${db}&user=sa\"]",
                "    constructorArgs: [\"jdbc:oracle:thin:sa/s3cr3t@db\"]",
                "    constructorArgs: ['Login required username=\"sa\" password=\"s3cr3t\";']",
                "    constructorArgs: [\"${connection}\"]",
                "    constructorArgs: [${reader.policy.key}]",
                "    constructorArgs: [[run, --password, s3cr3t]]",
                "    constructorArgs:\n      - s3cr3t # the password",
                "components: [{id: dbPassword, className: java.lang.String, constructorArgs: [s3cr3t]}]",
                "    constructorArgs: [\"jdbc:h2:shop\", sa, s3cr3t]",
                "config: {shop.password: s3cr3t}",
                "config: {redis.auth: s3cr3t, hive.auth: kerberos}",
                "config: {db.credentials: s3cr3t, topology.auto-credentials: [a.b.AutoTGT]}",
                "config: {db.credentials: {user: sa, value: s3cr3t}}",
                "config: {slack.webhook: s3cr3t}",
                "config: {notify: \"https://hooks.slack.com/services/s3cr3t\"}",
                "config: {shop.options: -Xmx1g -Dredis.auth=s3cr3t}",
                "config: {shop: [{client_secret: s3cr3t}]}",
                "config:\n  shop: ${map}",
            })
    void aPasswordBecomesASecret(String where) throws IOException {
        FluxImport imported = read(
                GRAPH + where,
                "db=s3cr3t\nreader.policy.key=s3cr3t\nconnection=Endpoint=sb://a/;SharedAccessKey=s3cr3t\nmap={pwd: s3cr3t}");

        assertThat(TopologyFile.spell(imported.topology()) + imported.remarks())
                .doesNotContain("s3cr3t")
                .contains("${secret:shop-");
        assertThat(imported.secrets()).extracting(FoundSecret::value).containsExactly(Optional.of("s3cr3t"));
        assertThat(checked(imported).problems()).isEmpty();
    }

    @Test
    void whatOnlySoundsLikeAPasswordStays() throws IOException {
        FluxImport imported = read(GRAPH + """
                    constructorArgs: [[user, password, email], {bypass: all, maxToken: 5, password: "", usePassword: false}]
                    configMethods: [{name: withConfigKey, args: [hdfs]}, {name: withTokenField, args: [word]}]
                """);

        assertThat(imported.secrets()).isEmpty();
    }

    @Test
    void aVariableIsASecretInAnArgumentAndAParameterWhereItCanBeANumber() throws IOException {
        FluxImport imported = read(
                GRAPH
                        + "    constructorArgs: [\"${ENV-URL}\", ${ENV-PORT}, ${ENV-DB_PASSWORD}]\nconfig: {home: \"${ENV-HOME}\"}");

        assertThat(imported.secrets()).extracting(FoundSecret::name).containsExactly("ENV-URL", "ENV-DB_PASSWORD");
        assertThat(imported.unset()).containsOnlyKeys("ENV-PORT", "ENV-HOME");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `    paralelism: 2`                      | :9: Flux has no key "paralelism" here. Did you mean parallelism?
            `    parallelism: many`                  | :9: Expected a whole number for parallelism
            `    parallelism: 0`                     | :9: Expected a whole number from 1 to 1000
            `    constructorArgs: one`               | :9: Flux needs a list
            `    properties: [{name: a}]`            | :9: The property a needs either a value or a ref
            `    constructorArgs: [!!java.net.URL a]`| :9: This is not valid YAML
            `    constructorArgs: [!!binary AA==]`   | :9: The YAML tag
            `  - {id: "${who}", className: a.B}`     | :9: ${who} has no value, and the drawing depends on it
            `  - {id: in, className: a.B}`           | :9: A spout is named in too
            config: &loop {a: *loop}                 | :9: This is nested more than 16 levels deep
            config: {a: .inf}                        | :9: This number is too large
            includes: [{file: flux.yaml}]            | :9: The file includes itself
            includes: [{file: absent.yaml}]          | :9: The included file absent.yaml is neither
            topologySource: {className: a.B}         | :9: Flux refuses a file that has a topologySource as well
            streams: [{from: inn, to: out, grouping: {type: ALL}}] | :9: There is no spout or bolt named inn. Did you mean in?
            streams: [{from: in, to: out, grouping: {type: ANY}}]  | :9: Flux has no grouping ANY
            """)
    void aFaultIsRefusedAtItsLine(String last, String message) {
        assertThatThrownBy(() -> read(GRAPH + last))
                .isInstanceOf(FormatException.class)
                .hasMessageContaining("flux.yaml" + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            topologySource: {className: shop.Main} | no graph to draw: the Java class shop.Main builds it
            bolts: [{id: "${a}", parallelism: ${b}}] | no graph to draw: the file names no classes and has no streams
            config: {a: 1}                         | no graph to draw: the file has no spouts or bolts
            isobar: 1                              | a topology file of Isobar's
            [a, b]                                 | not a Flux file
            """)
    void aFileWithNoGraphSaysWhy(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml)).hasMessageContaining(message);
    }

    @Test
    void aFileThatGrowsPastTheLimitsIsRefused() {
        String bomb = IntStream.range(1, 10)
                .mapToObj(n -> "  a%d: &a%1$d [%s]\n".formatted(n, ("*a" + (n - 1) + ",").repeat(9)))
                .collect(joining());

        assertThatThrownBy(() -> read(GRAPH + "config:\n  a0: &a0 [x]\n" + bomb))
                .hasMessageContaining("the file is too large");
        assertThatThrownBy(() -> read(GRAPH + "config: " + "[".repeat(100_000))).isInstanceOf(FormatException.class);
        assertThatThrownBy(() -> read(GRAPH + "#".repeat(FluxYaml.MAX_BYTES))).hasMessageContaining("at most 2 MB");
    }

    @Test
    void whatFluxPassesOverIsTold() throws IOException {
        FluxImport imported = read(GRAPH + """
                    constructorArgs: [1]
                    factory: make
                    offHeapMemoryLoad: 5
                  - {id: idle, className: shop.Idle}
                components: [{id: spare, className: shop.Spare}]
                config: {a: 1, a: 2}
                """);

        assertThat(String.join("\n", imported.remarks()))
                .contains(
                        ":10: Flux makes out with a constructor",
                        ":11: Flux ignores the offHeapMemoryLoad of out",
                        ":12: Flux drops the bolt idle",
                        ":13: Nothing refers to the component spare",
                        ":14: a replaces the key on line 14");
    }
}
