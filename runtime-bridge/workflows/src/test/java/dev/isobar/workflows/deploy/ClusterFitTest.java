package dev.isobar.workflows.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.StormVersion;
import dev.isobar.cluster.submit.WorkerPlatform;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterFitTest {
    @TempDir
    Path folder;

    private static ClusterFit on(String storm, OptionalInt logged, boolean resourceAware) {
        WorkerPlatform workers = WorkerPlatform.of(StormVersion.parse(storm), 17, logged);
        return new ClusterFit((Deployer) Proxy.newProxyInstance(
                Deployer.class.getClassLoader(),
                new Class<?>[] {Deployer.class},
                (proxy, method, arguments) -> method.getName().equals("workers") ? workers : resourceAware));
    }

    private Path jarFor(int java) throws IOException {
        Path jar = folder.resolve(java + ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("Bolt.class"));
            out.write(
                    ByteBuffer.allocate(8).putInt(0xCAFEBABE).putInt(44 + java).array());
        }
        return jar;
    }

    @Test
    void addsTheProbeOnlyWhereItCannotStopAJarThatWouldHaveRun() throws Exception {
        ClusterFit unknown = on("2.6.4", OptionalInt.empty(), false);
        ClusterFit seen = on("2.6.4", OptionalInt.of(17), false);

        assertThat(unknown.takesProbe(jarFor(11))).isFalse();
        assertThat(unknown.note(jarFor(11))).contains("without the probe");
        assertThat(on("2.6.4", OptionalInt.of(11), false).takesProbe(jarFor(11)))
                .isFalse();
        assertThat(unknown.takesProbe(jarFor(17))).isTrue();
        assertThat(unknown.note(jarFor(17))).contains("assumes 17");
        assertThat(seen.takesProbe(jarFor(11))).isTrue();
        assertThat(seen.note(jarFor(11))).isEmpty();
    }

    @Test
    void doesNotTrustOneWorkerUnderTheResourceAwareScheduler() throws Exception {
        Path file = Files.writeString(folder.resolve("rows.topology.yaml"), """
                isobar: 1
                config: {topology.workers: 1}
                components:
                  in: {type: generator, properties: {fields: [{name: n, values: 1..9}]}}
                  out: {type: sql-sink, executors: 2, inputs: [{from: in}], properties: {table: t}}
                """);
        CheckedTopology drawing = Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(folder));

        on("3.1.0", OptionalInt.empty(), false).check(drawing);
        assertThatThrownBy(() -> on("3.1.0", OptionalInt.empty(), true).check(drawing))
                .isInstanceOfSatisfying(
                        WorkflowException.HasProblems.class,
                        refusal -> assertThat(refusal.problems().get(0).message())
                                .contains("embedded database", "resource-aware"));
    }
}
