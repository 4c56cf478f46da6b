package dev.isobar.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.access.Loopback;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.sandbox.DebugPort;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The user's own code on real Storm. Both tests share one sandbox. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OwnCodeRunTest {
    private static final String STREAMS =
            "streams: [{fields: 'who: string, n: long, x: double, at: timestamp, ok: boolean?'}]";
    private static final String SOURCE =
            "in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}";

    @AutoClose
    private final Workflows workflows = new Workflows(
            Home.ofThisUser(),
            new ProjectSecrets(Keychain.system(), Map.of("ISOBAR_SECRET_KEY", "sesame")::get),
            Map.of());

    @TempDir
    Path project;

    /** Draws the topology, and starts each class and script of it from its skeleton. */
    private Topology draw(String config, String components) throws IOException {
        Files.writeString(project.resolve("in.csv"), "n\n1\n2\n3\n");
        String yaml = "isobar: 1\nconfig: {" + config + "}\ncomponents:\n"
                + (SOURCE + "\n" + components).replace("STREAMS", STREAMS).indent(2);
        Topology topology = TopologyFile.read(Files.writeString(project.resolve("own.topology.yaml"), yaml))
                .topology();
        CheckedTopology checked = Checker.check(topology, Bindings.defaults(project));
        for (Skeleton skeleton : Stream.concat(
                        checked.components().values().stream().flatMap(card -> Skeleton.of(checked, card).stream()),
                        topology.wires().stream().flatMap(wire -> Skeleton.of(checked, wire).stream()))
                .toList()) {
            skeleton.create();
        }
        return topology;
    }

    /** Writes in the place of a skeleton's example. */
    private void fill(String file, String code) throws IOException {
        Path path = project.resolve(file.endsWith(".java") ? "src/main/java/x" : "multilang/resources")
                .resolve(file);
        Files.writeString(
                path,
                Files.readString(path)
                        .replaceFirst("(// |# )?(self\\.|this\\.)?[eE]mit\\(.*", Matcher.quoteReplacement(code)));
    }

    private void addMember(String file, String member) throws IOException {
        Path path = project.resolve("src/main/java/x").resolve(file);
        Files.writeString(path, Files.readString(path).replaceFirst("}\\s*$", member + "}"));
    }

    private SandboxRun start(Topology topology, Optional<DebugPort> port) throws Exception {
        try {
            return workflows
                    .runner()
                    .run(
                            workflows.builder().approve(topology, Bindings.defaults(project), WorkerLocation.HERE),
                            port,
                            Optional.empty(),
                            progress -> {});
        } catch (WorkflowException.HasProblems e) {
            throw new AssertionError(e.problems().toString(), e);
        }
    }

    private static TopologyReading await(SandboxRun run, Predicate<TopologyReading> condition) throws Exception {
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(2));
        TopologyReading reading = run.cluster().read(run.topology().id());
        while (!condition.test(reading) && deadline.pause()) {
            reading = run.cluster().read(run.topology().id());
        }
        assertThat(condition.test(reading))
                .as(
                        "%s",
                        reading.components().stream()
                                .map(one -> one.id() + " " + one.counts() + one.errors())
                                .toList())
                .isTrue();
        return reading;
    }

    private static String errors(TopologyReading reading, String id) {
        return reading.component(id)
                .map(component -> component.errors().toString())
                .orElse("");
    }

    @Test
    void everySkeletonRunsAndPassesOnEveryTypeOfField() throws Exception {
        Interpreters.need("python3", "node", "mono", "mcs");
        Topology topology = draw("", """
                s1: {type: java-spout, properties: {class: x.Start, STREAMS, arguments: [{value: '${secret:key}'}]}}
                s2: {type: script-spout, properties: {script: start.py, STREAMS, environment: [{name: KEY, value: '${secret:key}'}]}}
                s3: {type: script-spout, properties: {script: start.js, STREAMS}}
                s4: {type: script-spout, properties: {script: Start.cs, STREAMS}}
                seen: {type: java-stateful-bolt, inputs: [{from: in}], properties: {class: x.Seen, STREAMS, arguments: [{value: '${secret:key}'}]}}
                py: {type: script-bolt, inputs: [{from: s1}, {from: s2}, {from: s3}, {from: s4}, {from: seen}], properties: {script: relay.py, STREAMS}}
                js: {type: script-bolt, inputs: [{from: py}], properties: {script: relay.js, STREAMS}}
                cs: {type: script-bolt, inputs: [{from: js}], properties: {script: Relay.cs, STREAMS}}
                java: {type: java-bolt, executors: 2, inputs: [{from: cs, grouping: custom, class: x.ByWho}], properties: {class: x.Relay, STREAMS}}
                window: {type: java-windowed-bolt, inputs: [{from: java}], properties: {class: x.Window, length: 1s, STREAMS}}
                state: {type: java-stateful-bolt, inputs: [{from: window}], properties: {class: x.Kept, STREAMS}}
                typed: {type: filter, inputs: [{from: state}], properties: {condition: 'x / n < 10 && at.getEpochSecond() == 0 && 1 / (n - 3) < 9'}}
                out: {type: file-sink, inputs: [{from: typed}], properties: {path: out.jsonl}}
                bad: {type: file-sink, inputs: [{from: typed, stream: errors}], properties: {path: bad.jsonl}}
                odd: {type: java-bolt, inputs: [{from: in}], properties: {class: x.Odd, streams: [{direct: true, fields: thing}]}}
                log: {type: log-sink, inputs: [{from: odd, grouping: direct}]}
                """);
        fill(
                "Start.java",
                "if (key != null) emit(key + \" \\\"é\\n\", 5_000_000_000L, 0.1, java.time.Instant.EPOCH, true); key = null;");
        addMember("Start.java", "String key; public Start(String key) { this.key = key; }");
        fill(
                "start.py",
                "import os\n        if 'KEY' in os.environ: print('noise'); self.emit('py ' + os.environ.pop('KEY'), 1, 2, '1970-01-01T00:00:00Z', None)");
        fill(
                "start.js",
                "if (!this.done) { console.log('noise'); this.emit('js', 1, 2, '1970-01-01T00:00:00Z', false); } this.done = true;");
        fill(
                "Start.cs",
                "if (!done) { System.Console.WriteLine(\"noise\"); Emit(\"cs\", 1, 2, \"1970-01-01T00:00:00Z\", null); } done = true; } bool done; void Unused() {");
        fill(
                "Seen.java",
                "emit(key + input.tuple().getFields() + input.tuple().getValues(), input.n(), state().get(\"seen\"), java.time.Instant.EPOCH, null);");
        addMember("Seen.java", "String key; public Seen(String key) { this.key = key; }");
        fill(
                "Odd.java",
                "if (first) { first = false; emit(input.tuple().getContext().getComponentTasks(\"log\").get(0), new java.util.Random()); }");
        addMember("Odd.java", "boolean first = true;");
        // Refused once, so that the tuple of each script spout is replayed.
        fill(
                "Relay.java",
                "if (input.who().matches(\"js|cs|py.*\") && refused.add(input.who())) throw new IllegalStateException();"
                        + " emit(input.who(), input.n(), input.x(), input.at(), input.ok());");
        addMember("Relay.java", "java.util.Set<String> refused = new java.util.HashSet<>();");

        SandboxRun run = start(topology, Optional.empty());
        TopologyReading reading = await(
                run,
                now -> run.isDone(now)
                        && Stream.of("s1", "s2", "s3", "s4")
                                .allMatch(id -> now.component(id)
                                                .orElseThrow()
                                                .counts()
                                                .acked()
                                                .orElse(0)
                                        == 1));

        assertThat(Files.readAllLines(project.resolve("out.jsonl")).stream()
                        .map(line -> line.replace(",\"at\":\"1970-01-01T00:00:00Z\"", "")
                                .replace('"', '\'')
                                .replaceAll("(\\]'.*'x':)[\\d.]+", "$1?")))
                .containsExactlyInAnyOrder(
                        "{'who':'sesame \\'é\\n','n':5000000000,'x':0.1,'ok':true}",
                        "{'who':'py sesame','n':1,'x':2.0,'ok':null}",
                        "{'who':'js','n':1,'x':2.0,'ok':false}",
                        "{'who':'cs','n':1,'x':2.0,'ok':null}",
                        // The first is replayed, since odd fails it.
                        "{'who':'sesame[n][1]','n':1,'x':?,'ok':null}",
                        "{'who':'sesame[n][1]','n':1,'x':?,'ok':null}",
                        "{'who':'sesame[n][2]','n':2,'x':?,'ok':null}");
        assertThat(project.resolve("bad.jsonl")).content(UTF_8).contains("\"source\":\"window\",\"line\":0", "by zero");
        assertThat(errors(reading, "odd"))
                .as("the tuple that would fail between two workers")
                .contains("Class is not registered: java.util.Random");
    }

    @Test
    void aDebuggedWorkerWaitsForItsDebuggerAndNothingTimesOut() throws Exception {
        Topology topology = draw("topology.workers: 2, topology.message.timeout.secs: 1", """
                slow: {type: java-bolt, inputs: [{from: in}], properties: {class: x.Slow, streams: [{fields: 'n: long'}]}}
                out: {type: file-sink, inputs: [{from: slow}], properties: {path: out.jsonl}}
                """);
        fill("Slow.java", "org.apache.storm.utils.Utils.sleep(input.n() == 1 ? 3_000 : 0); emit(input.n());");
        DebugPort port;
        try (ServerSocket free = new ServerSocket(0, 1, Loopback.port(0).getAddress())) {
            port = new DebugPort(free.getLocalPort());
        }

        SandboxRun run = start(topology, Optional.of(port));
        VirtualMachine worker = attach(port);
        assertThat(worker.classesByName("x.Slow")).isEmpty();
        worker.resume();

        assertThat(await(run, run::isDone)
                        .component("in")
                        .orElseThrow()
                        .counts()
                        .failed())
                .hasValue(0);
        assertThat(worker.classesByName("x.Slow").get(0).allLineLocations()).isNotEmpty();
        assertThat(project.resolve("out.jsonl")).content(UTF_8).hasLineCount(3);
        worker.suspend();
        workflows.runner().stop(run);
        port.awaitFree(new PollingDeadline(Duration.ofMinutes(1)));
    }

    private static VirtualMachine attach(DebugPort port) throws Exception {
        AttachingConnector socket = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.name().equals("com.sun.jdi.SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> where = socket.defaultArguments();
        where.get("hostname").setValue(Loopback.HOST);
        where.get("port").setValue(String.valueOf(port.number()));
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(2));
        while (true) {
            try {
                return socket.attach(where);
            } catch (IOException notYet) {
                if (!deadline.pause()) {
                    throw notYet;
                }
            }
        }
    }
}
