package dev.isobar.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.app.cli.CommandEnvironment;
import dev.isobar.app.cli.ConsoleInput;
import dev.isobar.app.cli.IsobarCommand;
import dev.isobar.app.logging.LogOnDemand;
import dev.isobar.app.shell.IsobarWindow;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.workflows.home.Home;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts Isobar. It is not the JavaFX application, so a command runs with no display. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Home home = Home.ofThisUser();
        System.setProperty("isobar.log", home.log().toString());
        LogOnDemand.install();
        // Reading the commands' options takes a quarter of the window's start.
        if (args.length == 0 || (args.length == 1 && IsobarCommand.isProject(args[0]))) {
            IsobarWindow.open(Stream.of(args).map(Path::of).findFirst());
            System.exit(0);
        }
        // A Windows console shows its own code page, not UTF-8.
        Charset charset =
                Optional.ofNullable(System.console()).map(Console::charset).orElse(UTF_8);
        CommandEnvironment environment = new CommandEnvironment(
                home,
                Keychain.system(),
                System.getenv(),
                ConsoleInput.system(),
                new PrintWriter(System.out, true, charset),
                new PrintWriter(System.err, true, charset),
                IsobarWindow::open);
        System.exit(IsobarCommand.execute(environment, args));
    }
}
