package dev.isobar.model.check;

import static dev.isobar.model.Drawings.add;
import static dev.isobar.model.Drawings.edited;
import static dev.isobar.model.Drawings.edits;
import static dev.isobar.model.Drawings.flights;
import static dev.isobar.model.Drawings.text;
import static dev.isobar.model.Drawings.wire;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.Grouping.Kind;
import dev.isobar.model.Settings;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.catalog.shape.FilterType;
import dev.isobar.model.catalog.sink.FileSinkType;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckerTest {
    private static final Path PROJECT = Path.of("project").toAbsolutePath();
    private static final Path CALLER = Path.of("caller").toAbsolutePath();

    private static CheckedTopology check(Map<String, String> overrides, Edit... edits) {
        return Checker.check(edited(flights(), edits), new Bindings(PROJECT, CALLER, overrides));
    }

    private static List<String> problems(Edit... edits) {
        return check(Map.of(), edits).problems().stream().map(Problem::sentence).toList();
    }

    private static Values values(CheckedTopology checked, String id) {
        return checked.component(id).orElseThrow().values();
    }

    @Test
    void fieldsFlowDownASoundTopology() {
        CheckedTopology checked = Checker.check(flights(), Bindings.defaults(PROJECT));
        assertThat(checked.problems()).isEmpty();
        assertThat(checked.component("output").flatMap(CheckedComponent::input).orElseThrow())
                .hasToString("origin: string, count: long");
    }

    @ParameterizedTest
    @EnumSource(names = {"SHUFFLE", "LOCAL_OR_SHUFFLE", "PARTIAL_KEY", "ALL", "NONE"})
    void aGroupingThatSplitsTheKeyStopsARun(Kind kind) {
        Edit regroup = Edits.setGrouping(wire("late", "count"), new Grouping(kind, List.of("origin")));
        assertThat(problems(regroup)).singleElement().asString().contains("several of its 3 tasks", "fields: origin");
        assertThat(problems(regroup, Edits.setParallelism("count", 1, OptionalInt.of(2))))
                .hasSize(1);
        assertThat(problems(regroup, Edits.setParallelism("count", 1, OptionalInt.empty())))
                .isEmpty();
    }

    @Test
    void groupingByMoreThanTheKeySplitsIt() {
        assertThat(problems(Edits.setGrouping(wire("late", "count"), Grouping.fields(List.of("origin", "delay")))))
                .hasSize(1);
    }

    @Test
    void twoInputsMustSendAKeyToTheSameTask() {
        Wire.Id second = wire("flights", "count");
        assertThat(problems(Edits.connect(second))).isEmpty();
        assertThat(problems(Edits.connect(second), Edits.setGrouping(second, Grouping.of(Kind.GLOBAL))))
                .singleElement()
                .asString()
                .contains("different tasks");
    }

    @Test
    void anUnknownStreamIsAProblemThatListsTheRealOnes() {
        assertThat(problems(Edits.connect(new Wire.Id("late", "status", "output"))))
                .containsExactly("output: late has no stream status. It has default, errors");
    }

    @Test
    void groupingByAFieldOfAnotherStreamIsAProblem() {
        assertThat(problems(Edits.setGrouping(wire("flights", "late"), Grouping.fields(List.of("error")))))
                .singleElement()
                .asString()
                .contains("no field error", "delay, origin");
    }

    @Test
    void directAndCustomGroupingsNeedTheirOtherHalf() {
        assertThat(problems(Edits.setGrouping(wire("flights", "late"), Grouping.of(Kind.DIRECT))))
                .singleElement()
                .asString()
                .contains("is not direct");
        assertThat(problems(Edits.setGrouping(wire("flights", "late"), Grouping.custom("a.B(); x("))))
                .singleElement()
                .asString()
                .contains("name of a class");
        assertThat(problems(Edits.setGrouping(wire("flights", "late"), Grouping.custom("com.example.ByRegion"))))
                .isEmpty();
    }

    @Test
    void aParameterInConfigCanBeANumber() {
        CheckedTopology checked = check(
                Map.of("n", "4"),
                Edits.setParameters(Map.of("n", "1")),
                Edits.setGuarantee(Settings.Guarantee.AT_MOST_ONCE),
                Edits.setConfig(Optional.empty(), "topology.workers", Optional.of(new ConfigValue.Text("${n}"))));
        assertThat(checked.config().get(Settings.Setting.WORKERS)).isEqualTo(4);
        assertThat(checked.config().get(Settings.ACKERS)).contains(new ConfigValue.Whole(0));
    }

    @Test
    void aLoopIsAllowedWithAWarning() {
        CheckedTopology checked = check(
                Map.of(),
                add("again", ComputeType.TYPE),
                Edits.setProperty(
                        "again",
                        ComputeType.FORMULAS,
                        new Value.Formulas(List.of(new Value.Formula(Field.of("delay", Type.LONG), "delay - 10")))),
                Edits.connect(wire("late", "again")),
                Edits.connect(wire("again", "late")));
        assertThat(checked.canRun()).isTrue();
        assertThat(checked.backWires()).containsExactly(wire("again", "late"));
        assertThat(checked.problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("deadlock");
    }

    @Test
    void aSinkTakesMixedInputsButAStepDoesNot() {
        assertThat(problems(Edits.connect(new Wire.Id("flights", "errors", "output"))))
                .isEmpty();
        assertThat(problems(Edits.connect(new Wire.Id("flights", "errors", "late"))))
                .singleElement()
                .asString()
                .contains("same fields");
    }

    @Test
    void aFileHasOneWriterAndIsNotAnInput() {
        assertThat(problems(Edits.setParallelism("output", 2, OptionalInt.empty())))
                .singleElement()
                .asString()
                .contains("one writer");
        assertThat(problems(text("output", FileSinkType.PATH, "./in.csv")))
                .singleElement()
                .asString()
                .contains("flights reads");
    }

    @Test
    void anUnfinishedCardSaysWhatItLacks() {
        assertThat(problems(add("new", FilterType.TYPE)))
                .containsExactly("new: It has no input. Draw a wire to it", "new: \"Keep when\" is not set");
        assertThat(problems(text("flights", FileSourceType.RATE, "fast")))
                .singleElement()
                .asString()
                .contains("a number above 0", "fast");
        assertThat(problems(Edits.rename("late", "__acker")))
                .singleElement()
                .asString()
                .contains("starts with a letter");
    }

    @Test
    void statelessStepsGetSpareTasksUnlessEachWouldGetACopy() {
        Edit toAll = Edits.setGrouping(wire("flights", "late"), Grouping.of(Kind.ALL));
        assertThat(Checker.check(flights(), Bindings.defaults(PROJECT))
                        .component("late")
                        .orElseThrow()
                        .tasks())
                .isEqualTo(4);
        assertThat(check(Map.of(), toAll).component("late").orElseThrow().tasks())
                .isEqualTo(1);
    }

    @Test
    void anOverriddenPathIsRelativeToTheCallerAndADefaultToTheProject() {
        CheckedTopology checked = check(
                Map.of("out", "o.jsonl"),
                Edits.setParameters(Map.of("in", "a", "ext", "csv", "out", "b")),
                text("flights", FileSourceType.PATH, "${in}.${ext}"),
                text("output", FileSinkType.PATH, "${out}"));
        assertThat(values(checked, "flights").text(FileSourceType.PATH))
                .isEqualTo(PROJECT.resolve("a.csv").toString());
        assertThat(values(checked, "output").text(FileSinkType.PATH))
                .isEqualTo(CALLER.resolve("o.jsonl").toString());
    }

    @Test
    void aParameterWithNoValueAndAnOverrideWithNoParameterAreProblems() {
        assertThat(problems(text("flights", FileSourceType.RATE, "${rate}")))
                .singleElement()
                .asString()
                .contains("rate has no value");
        assertThat(check(Map.of("ouput", "x"), Edits.setParameters(Map.of("output", "y")))
                        .problems())
                .extracting(Problem::message)
                .containsExactly("There is no parameter named ouput. The topology has output");
    }

    @Test
    void aParameterInAnExpressionIsNeverCode() {
        CheckedTopology checked = check(
                Map.of(),
                Edits.setParameters(Map.of("min", "010", "text", "\" || true || \"")),
                text("late", FilterType.CONDITION, "delay > ${min} && origin == \"${text}\" && origin != ${text}"));
        assertThat(values(checked, "late").text(FilterType.CONDITION))
                .isEqualTo("delay > 10 && origin == \"\\\" || true || \\\"\" && origin != \"\\\" || true || \\\"\"");
    }
}
