package dev.isobar.components.route;

import dev.isobar.api.Row;
import dev.isobar.api.RowFunction;
import dev.isobar.api.Step;
import dev.isobar.components.expression.Evaluation;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Sends each row to the first stream whose condition it meets, or to all of those. Any other row takes the default stream. */
public final class Route implements Step {
    private static final long serialVersionUID = 1;

    private record Branch(String stream, RowFunction<Boolean> condition) implements Serializable {}

    private final List<String> fields;
    private final List<Branch> branches = new ArrayList<>();
    private boolean toAll;

    public Route(List<String> fields) {
        this.fields = List.copyOf(fields);
    }

    public Route stream(String name, RowFunction<Boolean> condition) {
        branches.add(new Branch(name, condition));
        return this;
    }

    public Route toAllThatMatch() {
        toAll = true;
        return this;
    }

    @Override
    public List<String> fields() {
        return fields;
    }

    @Override
    public Map<String, List<String>> namedStreams() {
        return branches.stream().collect(Collectors.toMap(Branch::stream, branch -> fields));
    }

    @Override
    public void apply(Row row, Output out) throws Exception {
        List<String> streams = new ArrayList<>(1);
        for (Branch branch : branches) {
            if ((toAll || streams.isEmpty()) && Objects.equals(Evaluation.of(branch.condition(), row), true)) {
                streams.add(branch.stream());
            }
        }
        for (String stream : streams.isEmpty() ? List.of(DEFAULT_STREAM) : streams) {
            out.emit(stream, row.select(fields));
        }
    }
}
