package dev.isobar.app.cli;

import static dev.isobar.app.cli.TopologyReport.boxed;
import static dev.isobar.app.cli.TopologyReport.number;
import static dev.isobar.app.cli.TopologyReport.word;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.NumberText;
import dev.isobar.cluster.doctor.Performance;
import dev.isobar.cluster.doctor.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code doctor} prints. The fields are the JSON.
 *
 * @param judged whether the rates could be judged; if not, an empty list of findings does not mean that the topology is
 *     healthy
 * @param bundled whether the rates are of tuples and not of records
 */
record DoctorReport(
        List<Line> findings,
        boolean judged,
        @Nullable Double rate,
        boolean bundled,
        @Nullable Sized sizing,
        @Nullable Applied applied,
        VerdictReport verdict) {
    record Line(
            String kind,
            @Nullable String component,
            String evidence,
            String advice,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer executors) {}

    record Sized(double targetRate, String basis, boolean redeploy, List<Need> components) {}

    record Need(
            String id,
            @Nullable Double trueRate,
            @Nullable Double selectivity,
            double rateAtTarget,
            int executors,
            int tasks,
            int needed) {}

    /** {@code after} is absent if the topology did not settle in time. */
    record Applied(
            Map<String, Integer> executors,
            State before,
            @Nullable State after) {}

    record State(double rate, boolean bundled, @Nullable Double latencyMs, List<Line> findings) {}

    static DoctorReport of(Diagnosis diagnosis) {
        return new DoctorReport(
                lines(diagnosis),
                diagnosis.performance().isPresent(),
                diagnosis.performance().map(Performance::rate).orElse(null),
                diagnosis.isBundled(),
                diagnosis.sizing().map(DoctorReport::sized).orElse(null),
                null,
                VerdictReport.of(diagnosis.verdict()));
    }

    static DoctorReport of(Diagnosis before, Map<String, Integer> executors, Diagnosis after) {
        DoctorReport report = of(before);
        return new DoctorReport(
                report.findings,
                report.judged,
                report.rate,
                report.bundled,
                report.sizing,
                new Applied(executors, state(before).orElseThrow(), state(after).orElse(null)),
                report.verdict);
    }

    static String text(Diagnosis diagnosis) {
        List<String> parts = new ArrayList<>();
        parts.add(
                diagnosis.verdict().state().label() + ": " + diagnosis.verdict().reason());
        diagnosis
                .findings()
                .forEach(finding -> parts.add(
                        "%s: %s\n  %s".formatted(word(finding.kind()), finding.evidence(), finding.advice())));
        if (diagnosis.findings().isEmpty()) {
            parts.add((diagnosis.summary() + ". " + diagnosis.unjudged()).strip());
        } else if (diagnosis.isBundled()) {
            parts.add(diagnosis.unjudged());
        }
        diagnosis.sizing().map(DoctorReport::table).ifPresent(parts::add);
        return String.join("\n\n", parts);
    }

    private static String table(Sizing sizing) {
        ConsoleTable table =
                new ConsoleTable(1, "BOLT", "TRUE RATE", "OUT PER IN", "AT TARGET", "TASKS", "EXECUTORS", "NEEDS");
        for (Sizing.Need need : sizing.needs()) {
            table.add(
                    need.component(),
                    number("%,.0f/s", boxed(need.trueRate())),
                    number("%.2f", boxed(need.selectivity())),
                    NumberText.rate(need.demand()),
                    String.valueOf(need.tasks()),
                    String.valueOf(need.executors()),
                    String.valueOf(need.needed()));
        }
        return "For %s, %s:\n%s\n%s"
                .formatted(
                        NumberText.rate(sizing.target()),
                        sizing.basis().phrase(),
                        table,
                        String.join("\n", sizing.obstacles()));
    }

    private static Optional<State> state(Diagnosis diagnosis) {
        return diagnosis
                .performance()
                .map(performance -> new State(
                        performance.rate(), performance.bundled(), boxed(performance.latencyMs()), lines(diagnosis)));
    }

    private static List<Line> lines(Diagnosis diagnosis) {
        return diagnosis.findings().stream()
                .map(finding -> new Line(
                        word(finding.kind()),
                        finding.component().orElse(null),
                        finding.evidence(),
                        finding.advice(),
                        finding.executors().isPresent() ? finding.executors().getAsInt() : null))
                .toList();
    }

    private static Sized sized(Sizing sizing) {
        return new Sized(
                sizing.target(),
                word(sizing.basis()),
                sizing.takesRedeploy(),
                sizing.needs().stream()
                        .map(need -> new Need(
                                need.component(),
                                boxed(need.trueRate()),
                                boxed(need.selectivity()),
                                need.demand(),
                                need.executors(),
                                need.tasks(),
                                need.needed()))
                        .toList());
    }
}
