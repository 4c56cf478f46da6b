package dev.isobar.model.declaration;

/** What running a component could change or consume. An export's test runs in a plain build only if there is nothing. */
public enum SideEffects {
    /** At most the files that its properties name, which an export makes relative to the test's own folder. */
    NONE,
    /** A file that another program writes, and that never travels in the jar. */
    EXTERNAL_FILES,
    SERVICE
}
