package dev.isobar.workflows;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isobar.compiler.script.ScriptTools;

/** Skips a test whose interpreter this machine lacks. In CI the test goes on, and fails. */
public final class Interpreters {
    private Interpreters() {}

    public static void need(String... programs) {
        for (String program : programs) {
            assumeTrue(
                    "true".equals(System.getenv("CI"))
                            || ScriptTools.ofThisMachine().find(program).isPresent(),
                    "Needs " + program);
        }
    }
}
