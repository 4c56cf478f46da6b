package dev.isobar.cluster.doctor;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.reading.Grouping;
import dev.isobar.cluster.vitals.HotKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds the components that have no time left. Storm 2 waits out back-pressure between calls of {@code execute}, so a
 * bolt that waits on another does not look busy.
 */
record Saturation(Flow flow) {
    private static final double SATURATED = 0.9;
    private static final double STRAINED = 0.7;

    /** How many times the others' share of tuples the hottest executor must have. */
    private static final double LOPSIDED = 2;

    /** A key with this share of one executor's tuples cannot be spread by adding more. */
    private static final double DOMINANT_KEY = 0.6;

    private static final double LONG_QUEUE = 10;
    private static final double LONG_WAIT_SECONDS = 1;

    /** The last in the flow first: it is slower than all that feed it. */
    List<Stage> bottlenecks() {
        List<Stage> found = new ArrayList<>(flow.bolts().stream()
                .filter(bolt -> isSaturated(bolt) && !isSkewed(bolt) && !keepsUp(bolt))
                .map(flow::costliestWith)
                .distinct()
                .toList());
        Collections.reverse(found);
        // A spout that sleeps between tuples looks busy, so only one that falls short is suspect.
        flow.spouts().stream()
                .filter(spout -> spout.missesOffer() && spout.pace().meanBusy() >= SATURATED)
                .forEach(found::add);
        return found;
    }

    boolean isSkewed(Stage bolt) {
        Pace pace = bolt.pace();
        if (!bolt.isKeyed()
                || pace.rate() == 0
                || !(bolt.isProportional() ? isBusy(bolt, STRAINED) : isBackedUp(bolt))) {
            return false;
        }
        Pace.Executor hottest = pace.hottest();
        Optional<Boolean> dominated =
                hotKey(bolt).map(key -> key.share() >= DOMINANT_KEY * hottest.rate() / pace.rate());
        if (pace.executors().size() == 1) {
            return dominated.orElse(false) && isSaturated(bolt);
        }
        double others = (pace.rate() - hottest.rate()) / (bolt.reading().tasks() - hottest.tasks());
        return hottest.rate() / hottest.tasks() >= LOPSIDED * others && dominated.orElse(true);
    }

    boolean isSaturated(Stage bolt) {
        if (!bolt.isProportional()) {
            return isBackedUp(bolt);
        }
        // One full executor among idle ones is harmless until tuples queue for it.
        return isBusy(bolt, SATURATED) && (bolt.pace().meanBusy() >= SATURATED || tuplesWait(bolt));
    }

    Finding skew(Stage bolt) {
        Pace pace = bolt.pace();
        boolean global = bolt.takes(Grouping.Kind.GLOBAL);
        String load = bolt.isProportional()
                ? "is busy " + Words.percent(pace.busiest()) + " of the time"
                : "has " + Words.count(bolt.waiting()) + " tuples waiting";
        String key = hotKey(bolt)
                .map(hot -> "; %s alone is %s of them"
                        .formatted(
                                hot.text()
                                        .map(text -> "the key \"" + Causes.firstLine(text) + "\"")
                                        .orElse("one key"),
                                Words.percent(hot.share())))
                .orElse("");
        return new Finding(
                Finding.Kind.SKEW,
                bolt.id(),
                "%s has %s: %s takes %s of its %s tuples a second and %s%s."
                        .formatted(
                                bolt.id(),
                                global ? "a global grouping" : "a hot key",
                                pace.executors().size() == 1
                                        ? "its one executor"
                                        : "one of its " + pace.executors().size() + " executors",
                                Words.percent(pace.hottest().rate() / pace.rate()),
                                Words.count(pace.rate()),
                                load,
                                key),
                global
                        ? "More executors will not help, since every tuple goes to one task. Group by fields, or aggregate in an earlier step."
                        : "More executors will not help, since one key always goes to one task. Group by more fields, or aggregate in two steps with a shuffle or a partial key grouping before the first.");
    }

    /** {@code timingOut} says that the tuples wait long enough to fail. */
    Finding bottleneck(Stage stage, Optional<Sizing> sizing, boolean timingOut) {
        Pace pace = stage.pace();
        int executors = pace.executors().size();
        String load;
        if (!stage.isProportional()) {
            load = "%s tuples wait for its %s, which %s through %s"
                    .formatted(
                            Words.count(stage.waiting()),
                            executors == 1 ? "executor" : executors + " executors",
                            executors == 1 ? "gets" : "get",
                            Words.rate(pace.acked()));
        } else {
            boolean all = pace.meanBusy() >= SATURATED;
            load = "%s busy %s of the time at %s%s"
                    .formatted(
                            executors == 1
                                    ? "its executor is"
                                    : all
                                            ? "its " + executors + " executors are"
                                            : "one of its " + executors + " executors is",
                            Words.percent(all ? pace.meanBusy() : pace.busiest()),
                            Words.rate(pace.rate()),
                            pace.rate() > 0
                                    ? ", " + Words.millis(1000 * flow.work(stage) / pace.rate()) + " a tuple"
                                    : "");
        }
        Optional<Sizing.Need> need = sizing.flatMap(sized -> sized.need(stage.id()));
        return new Finding(
                Finding.Kind.BOTTLENECK,
                Optional.of(stage.id()),
                "%s is the bottleneck: %s%s.%s"
                        .formatted(stage.id(), load, consequence(stage, timingOut), sharing(stage)),
                advice(stage, sizing, need),
                need.filter(Sizing.Need::grows).stream()
                        .mapToInt(Sizing.Need::needed)
                        .findFirst());
    }

    private String sharing(Stage stage) {
        List<String> chain = flow.chains().chain(stage.id());
        return chain.isEmpty()
                ? ""
                : " That is the time of %s, which are fused into one bolt%s."
                        .formatted(
                                String.join(", ", chain),
                                stage.vitals().isPresent() ? "; " + stage.id() + " takes the most" : "");
    }

    private String consequence(Stage stage, boolean timingOut) {
        if (timingOut) {
            return ", and tuples time out while they wait";
        }
        List<Stage> spouts = stage.isSpout() ? List.of(stage) : flow.spoutsAbove(stage);
        return spouts.stream()
                .filter(Stage::missesOffer)
                .map(spout -> ", so only %s of the %s offered%s get through"
                        .formatted(
                                Words.rate(spout.delivered()),
                                Words.rate(spout.part().offered().orElseThrow()),
                                flow.spouts().size() > 1 ? " by " + spout.id() : ""))
                .findFirst()
                .orElseGet(() -> completeMs(stage) > 0
                        ? ", and a tuple takes " + Words.millis(completeMs(stage)) + " to complete"
                        : "");
    }

    private static String advice(Stage stage, Optional<Sizing> sizing, Optional<Sizing.Need> need) {
        if (stage.isSpout()) {
            return "Give it more executors, if its input can be divided among them.";
        }
        if (need.isEmpty()) {
            return "Give it more executors, or make it faster.";
        }
        Sizing.Need its = need.get();
        String target = Words.rate(sizing.orElseThrow().target()) + ", "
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
                                    ? " It has only " + Words.count(its.tasks(), "task") + ", so that takes a redeploy."
                                    : "");
        }
        return stage.pace().meanBusy() < SATURATED && !stage.isKeyed()
                ? "Its other executors have room, but a shuffle prefers those in the sender's worker. Set topology.disable.loadaware.messaging to true, and use a plain shuffle."
                : "It has enough executors for " + target + ".";
    }

    private static boolean isBusy(Stage bolt, double share) {
        return bolt.pace().busiest() >= share && bolt.now().busiest() >= 0.75 * share;
    }

    /** For a bolt whose busy time is unknown or says nothing. One that acks nothing is not slow but stuck. */
    private static boolean isBackedUp(Stage bolt) {
        Pace pace = bolt.pace();
        double through = bolt.delivered();
        return through > 0
                && bolt.waiting() >= LONG_QUEUE * pace.executors().size()
                && (!bolt.isTimed() || isBusy(bolt, SATURATED))
                && (bolt.part().work() == Design.Work.QUEUED || bolt.waiting() / through >= LONG_WAIT_SECONDS);
    }

    private boolean tuplesWait(Stage bolt) {
        if (bolt.vitals().isPresent()) {
            return bolt.waiting() >= LONG_QUEUE;
        }
        return !flow.config().tracksAcks()
                || flow.spoutsAbove(bolt).stream()
                        .anyMatch(spout -> spout.delivered() < spout.pace().rate() / 2)
                || completeMs(bolt) >= LONG_QUEUE * bolt.pace().latencyMs();
    }

    private boolean keepsUp(Stage bolt) {
        List<Stage> spouts = flow.spoutsAbove(bolt);
        return !spouts.isEmpty() && spouts.stream().allMatch(Stage::meetsOffer);
    }

    private double completeMs(Stage bolt) {
        return flow.spoutsAbove(bolt).stream()
                .mapToDouble(spout -> spout.pace().latencyMs())
                .max()
                .orElse(0);
    }

    private static Optional<HotKey> hotKey(Stage bolt) {
        return bolt.vitals().flatMap(vitals -> vitals.hotKeys().stream().findFirst());
    }
}
