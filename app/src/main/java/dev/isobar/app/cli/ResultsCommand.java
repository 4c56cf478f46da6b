package dev.isobar.app.cli;

import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.results.RunSettings;
import dev.isobar.workflows.results.SinkResult;
import dev.isobar.workflows.results.SinkResults;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "results", description = "Prints what a sink has written to its file, table, keys or topic.")
final class ResultsCommand extends Subcommand {
    @Mixin
    ProjectOptions options = new ProjectOptions();

    @Parameters(index = "1", paramLabel = "SINK", description = "The name of a sink's card.")
    String sink = "";

    @Option(
            names = "--cluster",
            paramLabel = "NAME",
            description = "Uses the settings of the topology that runs on this cluster, and not the sandbox's.")
    @Nullable
    String cluster;

    @Option(names = "--rows", paramLabel = "N", description = "The most rows to read. By default, ${DEFAULT-VALUE}.")
    int rows = SinkResults.USUAL_ROWS;

    @Option(names = "--json", description = "Prints a JSON object for each row.")
    boolean json;

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Override
    public Integer call() throws Exception {
        return withWorkflows(workflows -> {
            RunSettings run = settings(workflows);
            SinkResult result = workflows.results().read(run, sink, rows, false);
            if (result instanceof SinkResult.Question) {
                if (!confirmation.confirm(result.sentence(), console)) {
                    return exitStatus(false);
                }
                result = workflows.results().read(run, sink, rows, true);
            }
            if (result instanceof SinkResult.Rows found) {
                print(found);
            } else {
                console.note(result.sentence());
            }
            return exitStatus(result instanceof SinkResult.Rows);
        });
    }

    private RunSettings settings(Workflows workflows) throws Exception {
        Bindings bindings = options.bindings();
        Topology drawing = workflows.builder().typed(options.mainFile().topology(), bindings);
        if (cluster == null) {
            return RunSettings.inSandbox(Checker.check(drawing, bindings));
        }
        TargetCluster target = ClusterOptions.connect(environment(), cluster);
        return workflows
                .results()
                .settingsOf(
                        target,
                        Optional.of(ClusterOptions.profile(environment(), cluster)),
                        target.cluster()
                                .find(TopologyCompiler.stormName(drawing.name()))
                                .id(),
                        Optional.of(drawing),
                        bindings);
    }

    private void print(SinkResult.Rows found) {
        List<String> columns = found.columns();
        if (json) {
            found.rows().forEach(row -> console.print(row.toString()));
        } else if (!columns.isEmpty()) {
            ConsoleTable table = new ConsoleTable(columns.size(), columns.toArray(String[]::new));
            found.rows()
                    .forEach(row -> table.add(columns.stream()
                            .map(column -> row.text(column).replaceAll("\\s", " "))
                            .toArray(String[]::new)));
            console.print(table.toString());
        }
        console.note(found.place() + ": " + found.sentence());
    }
}
