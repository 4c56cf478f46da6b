package dev.isobar.compiler.simulation;

import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.redrive.ListedLetter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One life of a deployment: submits, faults, then calm, and the comparison with the batch calculation. */
final class Schedule {
    /** How long a run may take, once the faults have ceased, for each thing that it is waited for. */
    private static final int PATIENCE_MILLIS = 50_000;

    private static final int LONGEST_LINGER_MILLIS = 2 * Run.TIMEOUT_MILLIS;

    /** Longer than any pause before a retry. */
    private static final int QUIET_MILLIS = 5_000;

    private static final List<Fault> OUTAGES =
            List.of(Fault.STORE_OUTAGE, Fault.SINK_OUTAGE, Fault.SOURCE_OUTAGE, Fault.LOOKUP_OUTAGE);

    /**
     * @param wrong how the results differ from the batch calculation
     * @param stalls what did not happen in time
     * @param defects failures that no fault explains
     */
    record Outcome(
            List<String> wrong,
            List<String> stalls,
            List<Throwable> defects,
            Map<Fault, Integer> faults,
            List<String> history) {
        boolean passed() {
            return wrong.isEmpty() && stalls.isEmpty() && defects.isEmpty();
        }
    }

    private final World world;
    private final Builds.Editions editions;
    private final Drawing drawing;
    private final Random random;
    private final Map<String, List<Topic.Message>> inputs;
    private final List<Run> runs = new ArrayList<>();
    private final List<String> stalls = new ArrayList<>();
    private boolean damaged;

    Schedule(World world, Builds.Editions editions) {
        this.world = world;
        this.editions = editions;
        this.drawing = editions.drawing();
        this.random = world.random;
        this.inputs = new HashMap<>(editions.generated());
        drawing.sources()
                .map(Card::name)
                .filter(source -> !inputs.containsKey(source))
                .forEach(source -> {
                    world.topics.put(source, new Topic(source, world));
                    inputs.put(source, world.topics.get(source).messages().toList());
                });
    }

    Outcome play() throws IOException {
        boolean rollsBack = random.nextInt(4) == 0;
        world.lookupsChange = !rollsBack;
        submit(anyEdition(), Resumption.USUAL);
        disturb();
        int changes = rollsBack ? 1 + random.nextInt(2) : random.nextInt(4);
        for (int change = 0; change < changes; change++) {
            letRun();
            if (rollsBack && (change == 0 || random.nextBoolean())) {
                deployAndRollBack();
            } else {
                redeploy(anyEdition(), Resumption.USUAL);
            }
        }
        current().letEnd();
        world.time.pass(random.nextInt(6_000));
        if (drawing.isEndless()) {
            flushOnceAllHasArrived();
        }
        world.faults.cease();
        world.note("the faults cease");
        if (!world.time.passUntil(current()::isDone, PATIENCE_MILLIS)) {
            stalls.add(current().id + " never ends");
        }
        Comparison comparison = new Comparison(world, drawing, new Batch(drawing, inputs, true));
        List<String> wrong = comparison.differences(damaged);
        if (wrong.isEmpty()) {
            world.note("the results are right, and must stay so");
            world.time.pass(Run.TIMEOUT_MILLIS);
            wrong = comparison.differences(damaged);
        }
        return new Outcome(wrong, stalls, world.defects, world.faults.counts(), world.history);
    }

    /**
     * Faulty and good builds replace each other, some cards reject by chance, and all the while the letters are re-driven. The
     * sinks must end as if only a good build had run, and the table must list just what is rightly rejected.
     */
    Outcome playRedrives() throws IOException {
        world.verdictsChange = true;
        submit(random.nextBoolean() ? Edition.FAULTY : Edition.FIRST, Resumption.USUAL);
        disturb();
        Operator operator = new Operator(world, this::current);
        operator.keepRedriving();
        for (int changes = 2 + random.nextInt(3);
                changes > 0 || current().build.edition().rejects();
                changes--) {
            letRun();
            // A window that is computed again may lack a record that was in time before, and a sink cannot take that
            // back.
            if (!drawing.hasWindows() && random.nextInt(3) == 0) {
                deployAndRollBack(random.nextBoolean() ? Edition.FAULTY : Edition.FIRST);
            } else {
                boolean faulty = random.nextInt(current().build.edition().rejects() ? 4 : 3) == 0
                        || (changes > 1 && !current().build.edition().rejects());
                redeploy(
                        faulty ? Edition.FAULTY : random.nextBoolean() ? Edition.FIRST : Edition.ADDING,
                        Resumption.USUAL);
            }
        }
        current().letEnd();
        world.time.pass(random.nextInt(6_000));
        world.faults.cease();
        world.verdictsChange = false;
        await("never has acks for all its input", current()::hasReadAll);
        await("never takes all the letters", operator::hasMendedAll);
        operator.leave();
        await("never drains", current().quietFor(QUIET_MILLIS));
        await("never has acks for all the letters", operator::seesNothingUnderWay);
        await("never overwrites", operator::hasOverwrittenOlderRows);
        if (drawing.isEndless()) {
            redeploy(current().build.edition(), Resumption.of(Resumption.Mode.FLUSH));
            current().letEnd();
        }
        await("never ends", current()::isDone);
        await("never reports", operator::seesNothingUnderWay);
        List<ListedLetter> open = operator.table().stream()
                // What could still overwrite is older than its row, which is compared.
                .filter(letter -> !letter.isSettled() && !letter.canOverwrite())
                .toList();
        List<Values> late =
                asValues(open.stream().filter(letter -> letter.cause().contains("too late")));
        List<String> wrong = new Comparison(world, drawing, new Batch(drawing, inputs, true, late))
                .differences(false, asValues(open.stream()));
        operator.table().stream()
                .filter(letter -> letter.status() == ListedLetter.Status.DONE)
                .forEach(letter -> world.faults.count(Fault.REDRIVE));
        return new Outcome(wrong, stalls, world.defects, world.faults.counts(), world.history);
    }

    private static List<Values> asValues(Stream<ListedLetter> letters) {
        return letters.map(listed -> Values.NONE
                        .with("component", listed.letter().component())
                        .with("line", listed.letter().line())
                        .with("record", listed.letter().record()))
                .toList();
    }

    /** Asks only now and then, since the table is read from files. */
    private void await(String stall, BooleanSupplier condition) {
        for (int waited = 0; !condition.getAsBoolean(); waited += 250) {
            if (waited > PATIENCE_MILLIS) {
                stalls.add(current().id + " " + stall);
                return;
            }
            world.time.pass(250);
        }
    }

    /** Half of the schedules flush in calm, after the watermark has closed all that it must. The others flush amid faults. */
    private void flushOnceAllHasArrived() {
        if (random.nextBoolean()) {
            world.faults.cease();
            Comparison open = new Comparison(world, drawing, new Batch(drawing, inputs, false));
            world.time.passUntil(
                    () -> current().hasReadAll() && open.overdue(damaged).isEmpty(), PATIENCE_MILLIS);
            stalls.addAll(open.overdue(damaged));
        } else if (!world.time.passUntil(current()::hasReadAll, Topic.ARRIVALS_MILLIS)) {
            world.faults.cease();
        }
        if (!world.time.passUntil(current()::hasReadAll, PATIENCE_MILLIS)) {
            stalls.add(current().id + " never has acks for all its input");
        }
        world.faults.count(Fault.FLUSH);
        redeploy(current().build.edition(), Resumption.of(Resumption.Mode.FLUSH));
        current().letEnd();
        world.time.pass(random.nextInt(4_000));
    }

    private void letRun() {
        world.time.pass(
                world.faults.strikes(Fault.REDEPLOY_WHILE_STARTING, 0.4)
                        ? random.nextInt(1_500)
                        : 1_500 + random.nextInt(3_500));
    }

    private void deployAndRollBack() {
        boolean bad = random.nextBoolean();
        // A generator that gets other tasks reads some records again, which are then under way in the savepoint.
        if (bad
                && !editions.generated().isEmpty()
                && current().build.edition().tasksSeed() != Edition.BAD.tasksSeed()) {
            redeploy(Edition.RENAMING, Resumption.USUAL);
        }
        deployAndRollBack(bad ? Edition.BAD : anyEdition());
    }

    private void deployAndRollBack(Edition edition) {
        if (!world.time.passUntil(current()::hasBegun, PATIENCE_MILLIS)) {
            world.faults.cease();
            world.time.passUntil(current()::hasBegun, PATIENCE_MILLIS);
        }
        Run good = current();
        damaged |= edition.damages();
        world.faults.count(edition.damages() ? Fault.ROLLBACK_OF_DAMAGE : Fault.ROLLBACK);
        if (edition.damages()) {
            drainFully();
        }
        redeploy(edition, Resumption.USUAL);
        world.draining = false;
        world.faults.resume();
        letRun();
        redeploy(good.build.edition(), new Resumption(Resumption.Mode.ROLL_BACK, Set.of(), good.id, true));
        world.time.passUntil(current()::hasBegun, PATIENCE_MILLIS);
    }

    /**
     * A savepoint undoes damage only if no record was under way in it. The bad build would make new results of such a record,
     * and after the rollback its replay would be answered as at first.
     */
    private void drainFully() {
        world.draining = true;
        world.faults.cease();
        if (!world.time.passUntil(() -> OUTAGES.stream().noneMatch(world.faults::isUnderWay), PATIENCE_MILLIS)
                || !world.time.passUntil(current().quietFor(QUIET_MILLIS), PATIENCE_MILLIS)) {
            stalls.add(current().id + " never drains");
        }
    }

    private void redeploy(Edition edition, Resumption resumption) {
        Run old = current();
        boolean drains = random.nextInt(3) == 0;
        world.faults.count(drains ? Fault.REDEPLOY_WITH_DRAIN : Fault.REDEPLOY_WITHOUT_DRAIN);
        if (drains) {
            old.deactivate();
            world.time.pass(Run.TIMEOUT_MILLIS);
        }
        old.kill(world.faults.strikes(Fault.ZOMBIE_RUN, 0.7) ? linger() : 0);
        Edition before = old.build.edition();
        countIf(edition.tasksSeed() != before.tasksSeed(), Fault.RESCALE);
        countIf(edition.renames() != before.renames(), Fault.RENAMED_CARD);
        countIf(edition.adds() && !before.adds(), Fault.ADDED_CARD);
        submit(edition, resumption);
    }

    private void countIf(boolean happens, Fault fault) {
        if (happens) {
            world.faults.count(fault);
        }
    }

    private void submit(Edition edition, Resumption resumption) {
        runs.add(new Run(world, editions.builds().get(edition), runs.size() + 1, resumption));
    }

    /** Once a second, gives each planned fault its chance. */
    private void disturb() {
        Faults faults = world.faults;
        Run run = current();
        run.anyWorker()
                .filter(unused -> faults.strikes(Fault.KILLED_WORKER, 0.15))
                .ifPresent(worker -> worker.die("kill -9"));
        run.anyWorker()
                .filter(unused -> faults.strikes(Fault.ZOMBIE_WORKER, 0.12))
                .ifPresent(worker -> run.replace(worker, linger()));
        if (faults.strikes(Fault.LATE_RESTART, 0.08)) {
            runs.get(Math.max(0, runs.size() - 1 - random.nextInt(3))).startZombie(linger());
        }
        if (faults.strikes(Fault.REBALANCE, 0.04)) {
            run.assign();
        }
        for (Fault outage : OUTAGES) {
            if (faults.strikes(outage, 0.04)) {
                world.note(outage.name());
                faults.beginOutage(outage, random.nextInt(3 * Run.TIMEOUT_MILLIS));
            }
        }
        world.time.after(random.nextInt(2_000), this::disturb);
    }

    private long linger() {
        return 1L + random.nextInt(LONGEST_LINGER_MILLIS);
    }

    private Edition anyEdition() {
        return Edition.GOOD.get(random.nextInt(Edition.GOOD.size()));
    }

    private Run current() {
        return runs.get(runs.size() - 1);
    }
}
