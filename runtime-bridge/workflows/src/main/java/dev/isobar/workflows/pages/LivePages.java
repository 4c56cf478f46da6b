package dev.isobar.workflows.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Notes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes each live page's link from the address that its worker has noted, and this user's key for that cluster. */
public record LivePages(ProjectSecrets secrets) {
    private static final int LONGEST_NOTE = 1_000;

    /** A note comes from the cluster, and a link goes to a browser, so nothing else will do. */
    private static final Pattern ADDRESS =
            Pattern.compile("http://(?:[A-Za-z0-9][A-Za-z0-9._-]*|\\[[0-9A-Fa-f:.]+]):\\d{1,5}/");

    /** The cards that are live pages. It asks no one. */
    public static List<Plan.Card> in(TopologyReading reading) {
        return reading.config().plan().flatMap(Plan::parse).stream()
                .flatMap(plan -> plan.cards().stream())
                .filter(card -> Catalog.BUILT_IN
                        .find(card.type())
                        .filter(ComponentType::servesPage)
                        .isPresent())
                .toList();
    }

    /** By card, for the pages that are up. Each link has its token, so show it only to the user. */
    public Map<String, URI> links(TargetCluster target, TopologyReading reading)
            throws ClusterException, WorkflowException {
        Map<String, URI> links = new LinkedHashMap<>();
        for (Plan.Card card : in(reading)) {
            Optional<URI> address = address(target, reading, card);
            if (address.isPresent()) {
                links.put(card.id(), secrets.pageKey(target.key()).link(card.id(), address.get()));
            }
        }
        return links;
    }

    private static Optional<URI> address(TargetCluster target, TopologyReading reading, Plan.Card card)
            throws ClusterException {
        Optional<WorkerReading> worker = reading.workers().stream()
                .filter(each ->
                        each.tasks().containsKey(card.host()) || each.tasks().containsKey(card.id()))
                .findFirst();
        if (worker.isEmpty()) {
            return Optional.empty();
        }
        LogFile note = new LogFile(reading.summary().id(), worker.get().worker(), Notes.fileName(card.id()));
        try {
            return Optional.of(new String(target.cluster().logs().head(note, LONGEST_NOTE), UTF_8))
                    .filter(ADDRESS.asMatchPredicate())
                    .map(URI::create);
        } catch (NoSuchLogException | IllegalArgumentException notUp) {
            return Optional.empty();
        }
    }
}
