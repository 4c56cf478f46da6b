package dev.isobar.app.operate.machines;

import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.overview.Supervisor;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The tables of a cluster's page. */
final class MachineTables {
    private static final double MB_PER_GB = 1024;

    /** A worker on its supervisor. */
    record Placed(Supervisor supervisor, Supervisor.Slot slot) {
        String address() {
            return supervisor.host() + ":" + slot.port();
        }
    }

    private MachineTables() {}

    static TextTable<Supervisor> supervisors() {
        TextTable<Supervisor> table = new TextTable<>(
                        Supervisor::id, "The cluster has no supervisor, so nothing can run.")
                .text("Host", 1.8, Supervisor::host)
                .text("Id", 2, Supervisor::id)
                .text("Storm", 0.8, Supervisor::version)
                .number("Uptime", host -> LiveNumbers.span(host.uptime()), host ->
                        (double) host.uptime().toSeconds())
                .number("Free slots", host -> host.freeSlots() + " of " + host.slots(), Supervisor::freeSlots);
        amount(table, "Memory", host -> Optional.of(host.capacity().memoryMb()), MachineTables::memory);
        amount(table, "Free memory", host -> host.free().map(Supervisor.Resources::memoryMb), MachineTables::memory);
        amount(table, "CPU", host -> Optional.of(host.capacity().cpuPercent()), MachineTables::cores);
        amount(table, "Free CPU", host -> host.free().map(Supervisor.Resources::cpuPercent), MachineTables::cores);
        return table;
    }

    static TextTable<Placed> workers() {
        TextTable<Placed> table = new TextTable<>(
                        Placed::address, "No worker is running. Submit a topology, and its workers are listed here.")
                .text("Worker", 1.8, Placed::address)
                .text("Supervisor", 2, worker -> worker.supervisor().id())
                .text("Topology", 1.8, worker -> worker.slot().topologyName())
                .number(
                        "Uptime",
                        worker -> worker.slot().uptime().map(LiveNumbers::span).orElse(LiveNumbers.MISSING),
                        worker -> (double)
                                worker.slot().uptime().orElse(Duration.ZERO).toSeconds())
                .number(
                        "Executors",
                        worker -> LiveNumbers.whole(worker.slot().executors()),
                        worker -> worker.slot().executors());
        amount(table, "Memory", worker -> Optional.of(worker.slot().assigned().memoryMb()), MachineTables::memory);
        amount(table, "CPU", worker -> Optional.of(worker.slot().assigned().cpuPercent()), MachineTables::cores);
        return table;
    }

    /** Adds a column of a resource. An amount that is not known is sorted as 0. */
    private static <T> void amount(
            TextTable<T> table, String title, Function<T, Optional<Double>> amount, Function<Double, String> words) {
        table.number(
                title,
                row -> amount.apply(row).map(words).orElse(LiveNumbers.MISSING),
                row -> amount.apply(row).orElse(0.0));
    }

    static String memory(double megabytes) {
        return Math.abs(megabytes) < MB_PER_GB
                ? Math.round(megabytes) + " MB"
                : String.format(Locale.ROOT, "%,.1f GB", megabytes / MB_PER_GB);
    }

    static String cores(double percent) {
        return String.format(Locale.ROOT, "%,.1f cores", percent / 100);
    }
}
