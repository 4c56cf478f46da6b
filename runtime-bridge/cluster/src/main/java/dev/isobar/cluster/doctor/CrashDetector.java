package dev.isobar.cluster.doctor;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.vitals.WorkerVitals;
import java.util.List;
import java.util.Optional;

/** Finds workers that are short of memory, and explains the verdict's on those that have no slot or die. */
record CrashDetector(Observation observation) {

    private static final double FULL_HEAP = 0.85;
    private static final double MUCH_COLLECTING = 0.3;
    private static final long MEMORY_SECONDS = 10;

    private static final String MORE_MEMORY =
            "Find what its bolts keep without bound. If they need it, raise the workers' heap (-Xmx in topology.worker.childopts) or add workers.";

    private record Crash(String component, List<ReportedError> errors) {
        ReportedError last() {
            return errors.get(0);
        }
    }

    Optional<Finding> unscheduled() {
        long seconds = observation.secondsWithoutWorkers();
        if (verdict().cause() != Verdict.Cause.NO_SLOT) {
            return Optional.empty();
        }
        return Optional.of(
                Finding.ofWorkers(
                        Finding.Kind.UNSCHEDULED,
                        "The topology has had no worker for " + NumberText.seconds(seconds) + ", so nothing runs.",
                        "The cluster has no free slot, or none with the memory and CPU that it asks for. Add a supervisor or slots, or kill or shrink another topology."));
    }

    Optional<Finding> loop() {
        return crash().map(this::endedWorker).or(this::unexplainedRestarts).or(this::workerDown);
    }

    private Finding endedWorker(Crash crash) {
        String times = crash.errors.size() == 1 && !isLooping()
                ? "once,"
                : Math.max(2, crash.errors.size()) + " times, the last";
        return new Finding(
                Finding.Kind.CRASH_LOOP,
                crash.component,
                "An exception in %s has ended its worker at least %s %s."
                        .formatted(crash.component, times, agoAndCause(crash)),
                "Mend the cause, or catch the exception and report it. Storm restarts the worker, and a replayed tuple can end it again.");
    }

    private Optional<Finding> unexplainedRestarts() {
        if (!isLooping()) {
            return Optional.empty();
        }
        return Optional.of(
                Finding.ofWorkers(
                        Finding.Kind.CRASH_LOOP,
                        "Workers have restarted %d times, and no component has reported why."
                                .formatted(observation.latest().restarts()),
                        "Read the end of the earlier logs. A wrong JVM option, a missing class or a lack of memory can end a worker without an error."));
    }

    private Optional<Finding> workerDown() {
        return Optional.of(verdict())
                .filter(now -> now.cause() == Verdict.Cause.WORKER_DOWN)
                .map(
                        now -> Finding.ofWorkers(
                                Finding.Kind.WORKER_DOWN,
                                now.reason(),
                                "Read the end of its log, and its supervisor's. Storm starts it again, and its unacked tuples are replayed once they time out."));
    }

    private boolean isLooping() {
        return verdict().cause() == Verdict.Cause.CRASH_LOOP;
    }

    private Verdict verdict() {
        return observation.latest().verdict();
    }

    private String agoAndCause(Crash crash) {
        return NumberText.seconds(observation.secondsSince(crash.last())) + " ago: "
                + ErrorDetector.cause(crash.last());
    }

    Optional<Finding> memory() {
        return crash().filter(crash -> crash.last().stackTrace().contains("OutOfMemoryError"))
                .map(crash -> new Finding(
                        Finding.Kind.MEMORY,
                        crash.component,
                        "A worker ran out of memory in %s %s.".formatted(crash.component, agoAndCause(crash)),
                        MORE_MEMORY))
                .or(() -> observation.last().workers().stream()
                        .flatMap(worker -> pressure(worker).stream())
                        .findFirst());
    }

    private Optional<Finding> pressure(WorkerVitals now) {
        List<LoadSample> samples = observation.samples().stream()
                .filter(sample -> sample.second() >= observation.last().second() - MEMORY_SECONDS)
                .toList();
        List<WorkerVitals> lately = samples.stream()
                .flatMap(sample -> sample.workers().stream())
                .filter(worker -> worker.worker().equals(now.worker()))
                .toList();
        boolean lasting = observation.last().second() - samples.get(0).second() >= MEMORY_SECONDS / 2;
        boolean full = lately.stream().allMatch(worker -> live(worker) >= FULL_HEAP);
        // On busy processors a collection takes long however much room there is.
        boolean collecting =
                lately.stream().allMatch(worker -> worker.gc() >= MUCH_COLLECTING && live(worker) >= FULL_HEAP / 2);
        return lasting && (full || collecting)
                ? Optional.of(Finding.ofWorkers(
                        Finding.Kind.MEMORY,
                        "The worker at %s is short of memory: %s of its %s MB of heap survives collection, which takes %s of its time."
                                .formatted(
                                        now.worker(),
                                        NumberText.percent(live(now)),
                                        NumberText.count((double) (now.heapMax() >> 20)),
                                        NumberText.percent(now.gc())),
                        MORE_MEMORY))
                : Optional.empty();
    }

    private static double live(WorkerVitals worker) {
        return worker.heapMax() > 0 ? (double) worker.heapLive() / (double) worker.heapMax() : 0;
    }

    /** The component that the verdict blames for a worker's death. */
    private Optional<Crash> crash() {
        return verdict()
                .component()
                .filter(id -> verdict().cause().isOfWorkers())
                .map(id -> new Crash(
                        id,
                        observation
                                .errorsOfEpisode(id)
                                .filter(ReportedError::isFatal)
                                .toList()))
                .filter(crash -> !crash.errors.isEmpty());
    }
}
