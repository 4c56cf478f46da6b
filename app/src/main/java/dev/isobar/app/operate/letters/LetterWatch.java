package dev.isobar.app.operate.letters;

import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.Poller;
import dev.isobar.engine.redrive.ListedLetter;
import dev.isobar.workflows.letters.LetterListing;
import dev.isobar.workflows.letters.LetterQuery;
import dev.isobar.workflows.letters.Redriving;
import java.time.Duration;

/** Polls one topology's dead letters, and reads them only when they have changed. Used by one thread. */
final class LetterWatch implements Poller.Question<LetterListing> {
    private final Redriving redriving;
    private final WatchedTopology watched;
    private final LetterQuery query;
    private String version = "";
    private LetterListing listing = LetterListing.EMPTY;

    LetterWatch(Redriving redriving, WatchedTopology watched, boolean withSuperseded) {
        this.redriving = redriving;
        this.watched = watched;
        this.query = LetterQuery.of(letter -> withSuperseded || letter.status() != ListedLetter.Status.SUPERSEDED);
    }

    Duration interval() {
        return Duration.ofSeconds(watched.cluster().isSandbox() ? 1 : 10);
    }

    @Override
    public LetterListing ask() throws ClusterException {
        String now = redriving.version(watched.target(), watched.topology().id());
        if (!now.equals(version) || !listing.failures().isEmpty()) {
            listing = redriving.list(watched.target(), watched.topology().id(), query);
            version = now;
        }
        return listing;
    }
}
