package dev.isobar.sandbox.daemon;

/** The lines that Isobar and the daemon exchange over the daemon's standard input and output. */
public final class Control {
    /** Asks for one more Supervisor. */
    public static final String ADD_SUPERVISOR = "add-supervisor";

    /** Asks for a DRPC server, unless there is one. */
    public static final String START_DRPC = "start-drpc";

    /** The prefix of each answer, to the start or to a request. Nimbus's port follows. */
    public static final String DONE = "isobar-done ";

    private Control() {}
}
