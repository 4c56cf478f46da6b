package dev.isobar.cluster.doctor;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.vitals.HotKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds the components that are at full capacity. Storm 2 waits out back-pressure between calls of {@code execute}, so
 * a bolt that waits on another does not look busy.
 */
record SaturationDetector(LoadGraph graph) {
    private static final double SATURATED = 0.9;
    private static final double STRAINED = 0.7;

    /** How many times the others' share of tuples the hottest executor must have. */
    private static final double SKEW_FACTOR = 2;

    /** A key with this share of one executor's tuples cannot be spread by adding more. */
    private static final double DOMINANT_KEY = 0.6;

    private static final double LONG_QUEUE = 10;
    private static final double LONG_WAIT_SECONDS = 1;

    /** Furthest downstream first, since a saturated bolt is slower than everything upstream. */
    List<ComponentLoad> bottlenecks() {
        List<ComponentLoad> found = new ArrayList<>(graph.bolts().stream()
                .filter(bolt ->
                        isSaturated(bolt) && !isSkewed(bolt) && !keepsUp(bolt) && !TickDetector.isTickHeavy(bolt))
                .map(graph::costliestWith)
                .distinct()
                .toList());
        Collections.reverse(found);
        // A spout that sleeps between tuples looks busy, so only one that falls short is suspect.
        graph.spouts().stream()
                .filter(spout -> spout.missesOffer() && spout.rates().meanBusy() >= SATURATED)
                .forEach(found::add);
        return found;
    }

    boolean isSkewed(ComponentLoad bolt) {
        ComponentRates rates = bolt.rates();
        if (!bolt.isKeyed()
                || TickDetector.isTickHeavy(bolt)
                || rates.rate() == 0
                || !(bolt.isProportional() ? isBusy(bolt, STRAINED) : isBackedUp(bolt))) {
            return false;
        }
        ComponentRates.Executor hottest = rates.hottest();
        Optional<Boolean> dominated =
                hotKey(bolt).map(key -> key.share() >= DOMINANT_KEY * hottest.rate() / rates.rate());
        if (rates.executors().size() == 1) {
            return dominated.orElse(false) && isSaturated(bolt);
        }
        double others = (rates.rate() - hottest.rate()) / (bolt.reading().tasks() - hottest.tasks());
        return hottest.rate() / hottest.tasks() >= SKEW_FACTOR * others && dominated.orElse(true);
    }

    boolean isSaturated(ComponentLoad bolt) {
        if (!bolt.isProportional()) {
            return isBackedUp(bolt);
        }
        if (bolt.hasOnlyTotals()) {
            // The mean hides the busiest executor, and a sample that seldom catches a tick is far off.
            return isBusy(bolt, STRAINED);
        }
        if (bolt.vitals().isEmpty() && isBusy(bolt, STRAINED) && holdsBackOffer(bolt)) {
            // Storm times one tuple in 20 over whole seconds, so a slow bolt that is full can seem a fifth idle.
            return true;
        }
        // One full executor among idle ones is harmless until tuples queue for it.
        return isBusy(bolt, SATURATED) && (bolt.rates().meanBusy() >= SATURATED || tuplesWait(bolt));
    }

    Finding skew(ComponentLoad bolt) {
        ComponentRates rates = bolt.rates();
        boolean global = bolt.takes(GroupingReading.Kind.GLOBAL);
        String load = bolt.isProportional()
                ? "is busy " + NumberText.percent(rates.busiest()) + " of the time"
                : "has " + NumberText.count(bolt.waiting()) + " tuples waiting";
        String key = hotKey(bolt)
                .map(hot -> "; %s alone is %s of them"
                        .formatted(
                                hot.text()
                                        .map(text -> "the key \"" + Causes.firstLine(text) + "\"")
                                        .orElse("one key"),
                                NumberText.percent(hot.share())))
                .orElse("");
        return new Finding(
                Finding.Kind.SKEW,
                bolt.id(),
                "%s has %s: %s takes %s of its %s tuples a second and %s%s."
                        .formatted(
                                bolt.id(),
                                global ? "a global grouping" : "a hot key",
                                rates.executors().size() == 1
                                        ? "its one executor"
                                        : "one of its " + rates.executors().size() + " executors",
                                NumberText.percent(rates.hottest().rate() / rates.rate()),
                                NumberText.count(rates.rate()),
                                load,
                                key),
                global
                        ? "More executors will not help, since every tuple goes to one task. Group by fields, or aggregate in an earlier step."
                        : "More executors will not help, since one key always goes to one task. Group by more fields, or aggregate in two steps with a shuffle or a partial key grouping before the first.");
    }

    /** {@code timingOut} says that the tuples wait long enough to fail. */
    Finding bottleneck(ComponentLoad component, Optional<Sizing> sizing, boolean timingOut) {
        ComponentRates rates = component.rates();
        int executors = rates.executors().size();
        String load;
        if (!component.isProportional()) {
            load = "%s tuples wait for its %s, which %s through %s"
                    .formatted(
                            NumberText.count(component.waiting()),
                            executors == 1 ? "executor" : executors + " executors",
                            executors == 1 ? "gets" : "get",
                            NumberText.rate(rates.acked(), rates.bundled()));
        } else {
            boolean all = rates.meanBusy() >= SATURATED * rates.busiest();
            load = "%s busy %s of the time at %s%s"
                    .formatted(
                            executors == 1
                                    ? "its executor is"
                                    : all
                                            ? "its " + executors + " executors are"
                                            : "one of its " + executors + " executors is",
                            NumberText.percent(all ? rates.meanBusy() : rates.busiest()),
                            NumberText.rate(rates.rate(), rates.bundled()),
                            rates.rate() > 0 && !component.hasOnlyTotals()
                                    ? ", " + NumberText.millis(1000 * graph.work(component) / rates.rate()) + " a tuple"
                                    : "");
        }
        Optional<Sizing.Need> need = sizing.flatMap(sized -> sized.need(component.id()));
        return new Finding(
                Finding.Kind.BOTTLENECK,
                Optional.of(component.id()),
                "%s is the bottleneck: %s%s.%s"
                        .formatted(component.id(), load, consequence(component, timingOut), sharing(component)),
                advice(component, sizing, need),
                need.filter(Sizing.Need::grows).stream()
                        .mapToInt(Sizing.Need::needed)
                        .findFirst());
    }

    private String sharing(ComponentLoad component) {
        List<String> chain = graph.chains().chain(component.id());
        return chain.isEmpty()
                ? ""
                : " That is the time of %s, which are fused into one bolt%s."
                        .formatted(
                                String.join(", ", chain),
                                component.vitals().isPresent() ? "; " + component.id() + " takes the most" : "");
    }

    private String consequence(ComponentLoad component, boolean timingOut) {
        if (timingOut) {
            return ", and tuples time out while they wait";
        }
        List<ComponentLoad> spouts = component.isSpout() ? List.of(component) : graph.upstreamSpouts(component);
        return spouts.stream()
                .filter(ComponentLoad::missesOffer)
                .map(spout -> ", so only %s of the %s offered%s get through"
                        .formatted(
                                NumberText.rate(spout.delivered()),
                                NumberText.rate(spout.facts().offered().orElseThrow()),
                                graph.spouts().size() > 1 ? " by " + spout.id() : ""))
                .findFirst()
                .orElseGet(() -> completeMs(component) > 0
                        ? ", and a tuple takes " + NumberText.millis(completeMs(component)) + " to complete"
                        : "");
    }

    private static String advice(ComponentLoad component, Optional<Sizing> sizing, Optional<Sizing.Need> need) {
        if (component.isSpout()) {
            return "Give it more executors, if its input can be divided among them.";
        }
        if (component.hasOnlyTotals()) {
            return "If it takes ticks, the time may go to those, and more executors would not help. Storm UI gives only its totals, which do not tell them apart. Add Nimbus to the profile, or submit it with the probe.";
        }
        if (need.isEmpty()) {
            return "Give it more executors, or make it faster.";
        }
        Sizing.Need its = need.get();
        String target = NumberText.rate(sizing.orElseThrow().target()) + ", "
                + sizing.get().basis().phrase();
        if (!its.obstacle().isEmpty()) {
            return "More executors will not help: " + its.obstacle() + ". Make it faster, or send it fewer tuples.";
        }
        if (its.grows()) {
            return "Give it %d executors for %s.%s"
                    .formatted(
                            its.needed(),
                            target,
                            its.needed() > its.tasks()
                                    ? " It has only " + NumberText.count(its.tasks(), "task")
                                            + ", so that takes a redeploy."
                                    : "");
        }
        return component.rates().meanBusy() < SATURATED * component.rates().busiest() && !component.isKeyed()
                ? "Its other executors have room, but a shuffle prefers those in the sender's worker. Set topology.disable.loadaware.messaging to true, and use a plain shuffle."
                : "It has enough executors for " + target + ".";
    }

    private static boolean isBusy(ComponentLoad bolt, double share) {
        return bolt.rates().busiest() >= share && bolt.now().busiest() >= 0.75 * share;
    }

    /** For a bolt whose busy time is unknown or says nothing. A bolt that acks nothing is stuck, not backed up. */
    private static boolean isBackedUp(ComponentLoad bolt) {
        ComponentRates rates = bolt.rates();
        double through = bolt.delivered();
        return through > 0
                && bolt.waiting() >= LONG_QUEUE * rates.executors().size()
                && (!bolt.isTimed() || isBusy(bolt, SATURATED))
                && (bolt.facts().work() == DrawingFacts.Work.QUEUED || bolt.waiting() / through >= LONG_WAIT_SECONDS);
    }

    private boolean tuplesWait(ComponentLoad bolt) {
        if (bolt.vitals().isPresent()) {
            return bolt.waiting() >= LONG_QUEUE;
        }
        return !graph.config().tracksAcks()
                || graph.upstreamSpouts(bolt).stream()
                        .anyMatch(spout -> spout.delivered() < spout.rates().rate() / 2)
                || completeMs(bolt) >= LONG_QUEUE * bolt.rates().latencyMs();
    }

    /** Whether its spouts fall short while their tuples queue, and no other bolt is busier or backed up. */
    private boolean holdsBackOffer(ComponentLoad bolt) {
        return graph.upstreamSpouts(bolt).stream().anyMatch(ComponentLoad::missesOffer)
                && tuplesWait(bolt)
                && graph.bolts().stream()
                        .noneMatch(other -> other.isProportional()
                                ? other.rates().busiest() > bolt.rates().busiest()
                                : isBackedUp(other));
    }

    private boolean keepsUp(ComponentLoad bolt) {
        List<ComponentLoad> spouts = graph.upstreamSpouts(bolt);
        return !spouts.isEmpty() && spouts.stream().allMatch(ComponentLoad::meetsOffer);
    }

    private double completeMs(ComponentLoad bolt) {
        return graph.upstreamSpouts(bolt).stream()
                .mapToDouble(spout -> spout.rates().latencyMs())
                .max()
                .orElse(0);
    }

    private static Optional<HotKey> hotKey(ComponentLoad bolt) {
        return bolt.vitals().flatMap(vitals -> vitals.hotKeys().stream().findFirst());
    }
}
