package dev.isobar.workflows;

import dev.isobar.cluster.history.History;

/** The one place where the workflows on clusters are put together, for the window and for the command line. */
public record Workflows(
        Submitter submitter, Rollback rollback, Rebalancing rebalancing, Kill kill, Activation activation) {
    public static Workflows of(
            Home home, DrawingBuilder builder, Clusters clusters, ProjectSecrets secrets, History history) {
        Credentials credentials = new Credentials(secrets, clusters.secrets());
        return new Workflows(
                new Submitter(home, builder, clusters, credentials, history),
                new Rollback(home, credentials, history),
                new Rebalancing(history),
                new Kill(home, credentials, history),
                new Activation(history));
    }
}
