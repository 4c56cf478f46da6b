package dev.isobar.app.cli;

import dev.isobar.model.file.Project;
import dev.isobar.workflows.ide.IdeOpener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ide", description = "Opens a project in your own IDE, with a pom.xml and the generated base classes.")
final class IdeCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "PROJECT", description = "A project folder or one topology file.")
    Path project = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "COMMAND",
            description = "idea, code, eclipse, or a program and its arguments. By default, the one used last.")
    List<String> command = new ArrayList<>();

    @Option(names = "--prepare", description = "Writes the files, and opens nothing.")
    boolean prepare;

    @Override
    public Integer call() throws Exception {
        Path folder = Project.at(project).folder().normalize();
        return withWorkflows(workflows -> {
            IdeOpener opener = workflows.ideOpener();
            if (prepare) {
                opener.prepare(folder);
                console.note("An IDE can now import " + folder.resolve("pom.xml") + ".");
                return ExitCode.OK;
            }
            List<String> chosen = command.isEmpty() ? opener.lastCommand() : command;
            if (chosen.isEmpty()) {
                throw new UsageException("Name the IDE: idea, code, eclipse, or a program.");
            }
            opener.open(folder, chosen);
            return ExitCode.OK;
        });
    }
}
