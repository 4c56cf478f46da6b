package dev.isobar.model.own;

import java.util.Optional;
import java.util.stream.Stream;

/** A language that Isobar can check scripts in and write skeletons for. Any other runs too, given its interpreter. */
public enum ScriptLanguage {
    PYTHON("Python", ".py", "python3"),
    JAVASCRIPT("JavaScript", ".js", "node"),
    CSHARP("C#", ".cs", "mono");

    private final String label;
    private final String extension;
    private final String interpreter;

    ScriptLanguage(String label, String extension, String interpreter) {
        this.label = label;
        this.extension = extension;
        this.interpreter = interpreter;
    }

    public static Optional<ScriptLanguage> of(String script) {
        return Stream.of(values())
                .filter(language -> script.endsWith(language.extension))
                .findFirst();
    }

    public String label() {
        return label;
    }

    /** With its dot. */
    public String extension() {
        return extension;
    }

    public String interpreter() {
        return interpreter;
    }

    /** The script's path with no extension. */
    public String stem(String script) {
        return script.substring(0, script.length() - extension.length());
    }

    /** The file that the interpreter is given: C# is compiled first. */
    public String runnable(String script) {
        return this == CSHARP ? stem(script) + ".exe" : script;
    }
}
