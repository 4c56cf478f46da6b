package dev.isobar.sandbox.daemon;

/** The lines that Isobar and the daemon exchange over the daemon's standard input and output. */
public final class Control {
    /** Asks for one more Supervisor. */
    public static final String ADD_SUPERVISOR = "add-supervisor";

    /** Asks for a DRPC server, unless there is one. */
    public static final String START_DRPC = "start-drpc";

    /** Starts the answer to a start, which goes on with Nimbus's port, and to a request. */
    public static final String DONE = "isobar-done ";

    private Control() {}
}
