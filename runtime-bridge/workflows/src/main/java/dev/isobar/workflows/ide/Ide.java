package dev.isobar.workflows.ide;

import dev.isobar.api.process.SearchPath;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The IDEs that Isobar can find. Each opens the folder that it is given, and imports the pom.xml there. */
public enum Ide {
    IDEA(
            "IntelliJ IDEA",
            "idea64 idea idea.sh intellij-idea-ultimate intellij-idea-community",
            "IntelliJ IDEA.app/Contents/MacOS/idea",
            "IntelliJ IDEA CE.app/Contents/MacOS/idea"),
    /** On Windows the PATH has only a batch file, one folder below the program. */
    CODE("VS Code", "../Code.exe code", "Visual Studio Code.app/Contents/Resources/app/bin/code"),
    ECLIPSE("Eclipse", "eclipse", "Eclipse.app/Contents/MacOS/eclipse");

    private final String label;
    private final String programs;
    private final String inApplications;

    Ide(String label, String programs, String... inApplications) {
        this.label = label;
        this.programs = programs;
        this.inApplications = String.join(":", inApplications);
    }

    public static Optional<Ide> named(String command) {
        return Stream.of(values()).filter(ide -> ide.command().equals(command)).findFirst();
    }

    public String label() {
        return label;
    }

    /** The word that stands for it in a command, whatever its program is called on this machine. */
    public String command() {
        return name().toLowerCase(Locale.ROOT);
    }

    Optional<Path> find(SearchPath path) {
        return Stream.concat(
                        Stream.of(programs.split(" ", -1)),
                        Stream.of(inApplications.split(":", -1)).map(program -> "/Applications/" + program))
                .flatMap(program -> path.find(program).stream())
                .findFirst();
    }
}
