package dev.isobar.benchmarks.harness;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** JVMs that this one has started, directly or through a sandbox. */
public record ChildJvms(List<ProcessHandle> processes) {
    public static ChildJvms running() {
        ProcessHandle own = ProcessHandle.current();
        return new ChildJvms(own.descendants()
                .filter(process -> process.info().command().equals(own.info().command()))
                .toList());
    }

    public ChildJvms without(ChildJvms others) {
        return new ChildJvms(processes.stream()
                .filter(process -> !others.processes.contains(process))
                .toList());
    }

    public boolean areAlive() {
        return processes.stream().allMatch(ProcessHandle::isAlive);
    }

    /** Of all their threads since they started. */
    public Duration processorTime() {
        return processes.stream()
                .map(process -> process.info()
                        .totalCpuDuration()
                        .orElseThrow(() -> new IllegalStateException("A JVM ended while it was measured")))
                .reduce(Duration.ZERO, Duration::plus);
    }

    /** So that they take no processor time from the next side. */
    public void awaitExit() throws ExecutionException, InterruptedException, TimeoutException {
        for (ProcessHandle process : processes) {
            process.onExit().get(5, TimeUnit.MINUTES);
        }
    }
}
