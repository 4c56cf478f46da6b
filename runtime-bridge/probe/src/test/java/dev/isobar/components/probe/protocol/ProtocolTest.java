package dev.isobar.components.probe.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.ProbeHook;
import dev.isobar.components.probe.TimedWait;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The literal text here is what released workers and IDEs exchange, so it must never be edited to fit the code. */
class ProtocolTest {
    private static final String PLAN_OF_0_1_0 = """
            {"cards":[{"id":"in","host":"in","type":"generator","position":{"x":40,"y":-8},"rate":100.0},\
            {"id":"b","host":"a","type":"filter","position":null,"rate":null}],\
            "fused":[{"from":"a","stream":"default","to":"b"}]}""";
    private static final String TAP_OF_0_1_0 = """
            {"launch":"w","tuples":[{"cut":false,"number":7,"atMs":1798685964078,\
            "values":[{"type":"string","text":"a\\/\\u00e9"}]}],"fields":["word"]}""";
    private static final List<Plan.Card> CARDS = List.of(
            new Plan.Card("in", "in", "generator", new Plan.Position(40, -8), 100.0),
            new Plan.Card("b", "a", "filter", null, null));
    private static final List<Plan.FusedWire> FUSED = List.of(new Plan.FusedWire("a", "default", "b"));

    @Test
    void aPlanWithNoVersionIsOfVersion1() {
        assertThat(Plan.parse(PLAN_OF_0_1_0)).hasValue(new Plan(CARDS, FUSED, List.of()));
        assertThat(Plan.parse("""
                {"cards":[],"fused":[],"regrouped":[\
                {"from":"b","stream":"default","to":"c","grouping":"shuffle","fields":[],"key":null}]}""").orElseThrow().regrouped())
                .containsExactly(new Plan.Regrouped("b", "default", "c", "shuffle", List.of(), null));
    }

    @Test
    void aPlanIsWrittenWithItsVersion() {
        Plan plan = new Plan(
                CARDS, FUSED, List.of(new Plan.Regrouped("b", "s", "c", "fields", List.of("k"), List.of("k"))));

        assertThat(plan.json()).isEqualTo("""
                {"version":1,"cards":[{"id":"in","host":"in","type":"generator","position":{"x":40,"y":-8},"rate":100.0},\
                {"id":"b","host":"a","type":"filter"}],"fused":[{"from":"a","stream":"default","to":"b"}],\
                "regrouped":[{"from":"b","stream":"s","to":"c","grouping":"fields","fields":["k"],"key":["k"]}]}""");
        assertThat(Plan.parse(plan.json())).hasValue(plan);
    }

    @Test
    void anUnknownKeyIsSkipped() {
        assertThat(Plan.parse("{\"added\":[1]," + PLAN_OF_0_1_0.substring(1))).isEqualTo(Plan.parse(PLAN_OF_0_1_0));
    }

    @Test
    void aNewerFormatIsRefusedWithTheReason() {
        String plan = "{\"version\":2," + PLAN_OF_0_1_0.substring(1);

        assertThat(Plan.parse(plan)).isEmpty();
        assertThat(Plan.newerFormatWarning(plan))
                .hasValue("The plan of its cards was written by a newer Isobar (format 2). Update Isobar to read it.");
        assertThat(Plan.newerFormatWarning(PLAN_OF_0_1_0)).isEmpty();
        assertThatThrownBy(() -> ProbeReport.parse("{\"version\":2}")).isInstanceOf(NewerFormatException.class);
        assertThatThrownBy(() -> TapReport.parse("{\"version\":2}")).isInstanceOf(NewerFormatException.class);
    }

    @Test
    void textThatIsNoPlanIsEmpty() {
        assertThat(Stream.of(
                        "",
                        "null",
                        "7",
                        "[".repeat(100_000),
                        "{}",
                        "{\"cards\":[null]}",
                        "{\"cards\":[{\"id\":\"a\"}]}",
                        "{\"cards\":{}}",
                        "{\"version\":\"2\",\"cards\":[]}",
                        PLAN_OF_0_1_0.replace("\"in\"", "3"),
                        PLAN_OF_0_1_0.substring(0, PLAN_OF_0_1_0.length() - 1)))
                .allMatch(text -> Plan.parse(text).isEmpty()
                        && Plan.newerFormatWarning(text).isEmpty());
    }

    @Test
    void aTapReportWithNoVersionIsOfVersion1() throws IOException {
        TapReport report = new TapReport(
                "w",
                List.of("word"),
                List.of(new TapReport.Sample(
                        7, 1798685964078L, List.of(new TapReport.Value("string", "a/é")), false, null, null)),
                null,
                null,
                null);

        assertThat(TapReport.parse(TAP_OF_0_1_0)).isEqualTo(report);
        assertThat(TapReport.parse(report.json())).isEqualTo(report);
    }

    @Test
    void theErrorsOf010AreRecognised() {
        assertThat(Rejection.in("dev.isobar.components.host.RejectedRecord: a.csv:3: bad\nRecord: x,y\nKept in f\n"))
                .hasValue(new Rejection("a.csv:3: bad", "x,y", "Kept in f"));
        assertThat(FusedStepError.in("bad\n\tSuppressed: dev.isobar.components.host.Card$InStep: b\nCaused by: x\n"))
                .hasValue(new FusedStepError("b", "bad\nCaused by: x\n"));
    }

    @Test
    void theNamedClassesAreTheProbes() {
        assertThat(Stream.of(Probe.class, ProbeHook.class, TimedWait.class).map(Class::getName))
                .containsExactly(ProbeNames.REPORTER_CLASS, ProbeNames.HOOK_CLASS, ProbeNames.WAIT_STRATEGY_CLASS);
    }

    @Test
    void aReportWithNoProgressAndNoTicksIsRead() throws IOException {
        String snapshot = """
{"uptimeMs":9,"heapUsed":1,"heapLive":1,"heapMax":2,"gcMs":0,"executors":[{"firstTask":1,"lastTask":1,\
"aliveNanos":5,"idleNanos":1,"blockedNanos":0,"throttledNanos":0,"queued":0,"sideBusyNanos":[],"components":[\
{"id":"a","outputs":[],"inputs":[],"executing":{},"settling":{},"keys":[]}]}]}""";

        ProbeReport.Executor executor = ProbeReport.parse(
                        "{\"launch\":\"w\",\"atMs\":1,\"now\":%1$s,\"before\":%1$s}".formatted(snapshot))
                .now()
                .executors()
                .get(0);

        assertThat(executor.tickNanos()).isNull();
        assertThat(executor.components().get(0).progress()).isNull();
    }

    @Test
    void aTasksProgressHasTheseKeys() throws IOException {
        TaskProgress progress = new TaskProgress(
                List.of(new TaskProgress.Split(Long.MIN_VALUE + 1, "p-0", 7, false, 3)),
                new TaskProgress.State(5L, new TaskProgress.Hold("in", Long.MAX_VALUE, 2), 1, 2, 3, 4, true),
                new TaskProgress.Sink(1, 2, "down"),
                "bad",
                "refused");
        String json = """
{"version":1,"splits":[{"id":-9223372036854775807,"name":"p-0","lag":7,"inBytes":false,"stuckMs":3}],\
"state":{"watermark":5,"hold":{"input":"in","split":9223372036854775807,"stuckMs":2},"openWindows":1,"keys":2,\
"bytes":3,"budget":4,"full":true},"sink":{"waiting":1,"stalledMs":2,"failure":"down"},"poison":"bad","outage":"refused"}""";

        assertThat(RecordJson.write(progress, 1)).isEqualTo(json);
        assertThat(RecordJson.read(json, TaskProgress.class, 1)).isEqualTo(progress);
    }
}
