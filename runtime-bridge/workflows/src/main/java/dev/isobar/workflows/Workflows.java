package dev.isobar.workflows;

import dev.isobar.api.process.SearchPath;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.cluster.alert.RuleFile;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.history.History;
import dev.isobar.workflows.alerts.AlertRules;
import dev.isobar.workflows.build.Connections;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.Previews;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.compare.Comparer;
import dev.isobar.workflows.control.Rebalancing;
import dev.isobar.workflows.control.TopologyControl;
import dev.isobar.workflows.control.WorkerControl;
import dev.isobar.workflows.deploy.CredentialUpload;
import dev.isobar.workflows.deploy.Credentials;
import dev.isobar.workflows.deploy.Kill;
import dev.isobar.workflows.deploy.Rollback;
import dev.isobar.workflows.deploy.RunLogs;
import dev.isobar.workflows.deploy.Submitter;
import dev.isobar.workflows.export.Exporter;
import dev.isobar.workflows.flux.FluxImporter;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.ide.IdeOpener;
import dev.isobar.workflows.letters.Redriving;
import dev.isobar.workflows.pages.LivePages;
import dev.isobar.workflows.results.SinkResults;
import dev.isobar.workflows.sandbox.ForegroundRun;
import dev.isobar.workflows.sandbox.RemoteTargets;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import dev.isobar.workflows.sandbox.SandboxRunner;
import dev.isobar.workflows.trace.RecordFollower;
import dev.isobar.workflows.trace.StateFinder;
import java.time.Duration;
import java.util.Map;

/**
 * Puts the workflows together, for the window and for the command line. Making it reads no file and starts nothing.
 * Only the window's wiring and the commands hold it; every other class takes the workflows that it uses.
 */
public final class Workflows implements AutoCloseable {
    private static final Duration WAIT_FOR_WORKERS = Duration.ofSeconds(20);

    private final Home home;
    private final ProjectSecrets secrets;
    private final Clusters clusters;
    private final Webhooks webhooks;
    private final Credentials credentials;
    private final History history;
    private final SandboxOnDemand sandbox;
    private final DrawingBuilder builder = new DrawingBuilder();
    private final SandboxRunner runner;

    /** The passwords of profiles and webhooks come from {@code environment}, or else from the keychain of {@code secrets}. */
    public Workflows(Home home, ProjectSecrets secrets, Map<String, String> environment) {
        this.home = home;
        this.secrets = secrets;
        clusters = Clusters.of(home, secrets.keychain(), environment);
        webhooks = new Webhooks(secrets.keychain(), environment);
        credentials = new Credentials(secrets, clusters);
        history = new History(home.history());
        sandbox = new SandboxOnDemand(home.sandboxes());
        runner = new SandboxRunner(builder, sandbox, secrets, remoteTargets(), history, home.sandboxState());
    }

    public static Workflows ofThisUser() {
        return new Workflows(Home.ofThisUser(), ProjectSecrets.ofThisUser(), System.getenv());
    }

    public Home home() {
        return home;
    }

    public ProjectSecrets secrets() {
        return secrets;
    }

    public Clusters clusters() {
        return clusters;
    }

    public History history() {
        return history;
    }

    public SandboxOnDemand sandbox() {
        return sandbox;
    }

    public DrawingBuilder builder() {
        return builder;
    }

    public SandboxRunner runner() {
        return runner;
    }

    public ForegroundRun foregroundRun() {
        return new ForegroundRun(runner, sandbox, history);
    }

    public RemoteTargets remoteTargets() {
        return new RemoteTargets(home.allowedTargets());
    }

    public Connections connections() {
        return new Connections(builder.code(), secrets);
    }

    public Previews previews() {
        return new Previews(builder, secrets);
    }

    public SinkResults results() {
        return new SinkResults(builder, clusters, secrets);
    }

    public IdeOpener ideOpener() {
        return new IdeOpener(builder.code(), home.ide(), SearchPath.ofThisMachine());
    }

    public LivePages livePages() {
        return new LivePages(secrets);
    }

    public RecordFollower follower() {
        return new RecordFollower(WAIT_FOR_WORKERS);
    }

    public StateFinder stateFinder() {
        return new StateFinder(WAIT_FOR_WORKERS);
    }

    public Submitter submitter() {
        return new Submitter(home, builder, clusters, credentials, history);
    }

    public Rollback rollback() {
        return new Rollback(home, credentials, history);
    }

    public CredentialUpload credentialUpload() {
        return new CredentialUpload(home, credentials);
    }

    public Redriving redriving() {
        return new Redriving();
    }

    public RunLogs runLogs() {
        return new RunLogs(history);
    }

    public Kill kill() {
        return new Kill(home, credentials, history);
    }

    public Rebalancing rebalancing() {
        return new Rebalancing(history);
    }

    public TopologyControl control() {
        return new TopologyControl(history);
    }

    public WorkerControl workers() {
        return new WorkerControl(history);
    }

    public Comparer comparer() {
        return new Comparer(builder, clusters);
    }

    public Exporter exporter() {
        return new Exporter(builder);
    }

    public FluxImporter fluxImporter() {
        return new FluxImporter(builder, secrets);
    }

    public AlertRules alertRules(Desktop desktop) {
        return new AlertRules(new RuleFile(home.alertRules()), desktop, webhooks, history, sandbox, clusters);
    }

    /** Ends the sandbox and all that runs there. The runs' checkpoints stay. */
    @Override
    public void close() {
        history.close();
        sandbox.close();
        runner.releaseAll();
    }
}
