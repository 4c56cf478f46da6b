package dev.isobar.compiler.project;

/**
 * The Java of the workers that a build is for. The project's code is compiled for it, or for Isobar's own Java if that
 * is older.
 *
 * @param basis sentences for the user: what says that the workers have this Java, and how to say otherwise
 */
public record WorkerJava(int release, String basis) {
    private static final int OWN = Runtime.version().feature();

    /** As in the sandbox and in previews. */
    public static final WorkerJava OF_ISOBAR = new WorkerJava(OWN, "");

    /** The release that code is compiled for, and the newest that a library may need. */
    public int usable() {
        return Math.min(release, OWN);
    }

    boolean isOlderThanIsobars() {
        return release < OWN;
    }

    /** Why nothing newer than {@link #usable} can be built, and what to do. */
    String limit() {
        return isOlderThanIsobars()
                ? basis
                : "Isobar runs on Java " + OWN + ". Point JAVA_HOME at a newer JDK and start Isobar again"
                        + (OWN < 25 ? ", or use an installer, which brings Java 25." : ".");
    }
}
