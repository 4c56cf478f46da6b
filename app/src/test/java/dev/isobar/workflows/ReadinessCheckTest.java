package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Programs;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.ReadinessCheck;
import dev.isobar.workflows.interaction.WorkflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadinessCheckTest {
    private final DrawingBuilder builder = new DrawingBuilder();
    private final List<String> said = new ArrayList<>();

    @TempDir
    Path project;

    private ReadinessCheck check(String cards) throws Exception {
        Files.writeString(project.resolve("in.csv"), "n\n1\n");
        Path file = Files.writeString(project.resolve("t.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                """ + cards.indent(2));
        CheckedTopology checked =
                builder.approve(TopologyFile.read(file).topology(), Bindings.defaults(project), WorkerLocation.HERE);
        return new ReadinessCheck(builder.code(), checked, Map.of(Secrets.credentialKey("db"), "pl4nted"), true);
    }

    @Test
    void aDatabaseThatCannotBeReachedStopsNothingAndShowsNoSecret() throws Exception {
        check(
                        "save: {type: sql-sink, inputs: [{from: in}], properties: {database: 'jdbc:postgresql://127.0.0.1:%d/${secret:db}', table: t}}"
                                .formatted(Programs.freePort()))
                .ofServers(progress -> said.add(progress.step()));
        assertThat(said)
                .singleElement()
                .asString()
                .startsWith("The table of save is not checked. Cannot connect")
                .doesNotContain("pl4nted");
    }

    @Test
    void aLookupNeedsItsTableUnlessASinkOfTheDrawingMakesIt() throws Exception {
        Postgres.query("jdbc:h2:file:" + project.resolve("results"), "", "", "select 1");
        ReadinessCheck check = check("""
                made: {type: sql-lookup, inputs: [{from: in}], properties: {table: t, key: [{field: n}], fields: [{name: m, type: long}]}}
                absent: {type: sql-lookup, inputs: [{from: made}], properties: {table: other, key: [{field: n}], fields: [{name: x, type: long}]}}
                save: {type: sql-sink, inputs: [{from: absent}], properties: {table: t}}
                """);
        assertThatThrownBy(() -> check.ofEmbeddedDatabases(progress -> said.add(progress.step())))
                .isInstanceOfSatisfying(
                        WorkflowException.HasProblems.class,
                        refusal -> assertThat(refusal.problems())
                                .singleElement()
                                .extracting(Problem::message)
                                .asString()
                                .startsWith("There is no table other in"));
    }
}
