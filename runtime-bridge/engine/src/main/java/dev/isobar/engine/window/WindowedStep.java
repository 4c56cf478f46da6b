package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.engine.state.State;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A step that emits a {@link Summary} of each key's rows whenever a window closes. */
@SuppressWarnings("NullAway.Init") // open() comes before any row.
public final class WindowedStep implements Step {
    /** The stream of rows that came after their window had closed. */
    public static final String LATE = "late";

    private static final long serialVersionUID = 1;

    private final List<String> key;
    private final Windowing windowing;
    private final Summary summary;
    private transient Windows unhosted;

    public WindowedStep(List<String> key, Windowing windowing, Summary summary) {
        this.key = List.copyOf(key);
        this.windowing = windowing;
        this.summary = summary;
    }

    public Windowing windowing() {
        return windowing;
    }

    public List<@Nullable Object> late(Row row) {
        return summary.late(row);
    }

    /** The windows that a checkpoint holds. */
    public Windows windows(State state) {
        return new Windows(key, windowing, summary, state);
    }

    @Override
    public List<String> fields() {
        return summary.fields(key, windowing.fields());
    }

    @Override
    public Map<String, List<String>> namedStreams() {
        return Map.of(LATE, summary.input());
    }

    /** With no checkpoints and no clock, as in a preview: all windows close at the end. */
    @Override
    public void open(Task task) {
        unhosted = windows(State.of(Map.of()));
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException {
        unhosted.add(row, unhosted.timeOf(row, System.currentTimeMillis()));
    }

    @Override
    public void finish(Output out) {
        unhosted.closeAll();
        for (OptionalLong end = unhosted.closedAfter(unhosted.released());
                end.isPresent();
                end = unhosted.closedAfter(end.getAsLong())) {
            unhosted.results(end.getAsLong()).forEachRemaining(out::emit);
        }
    }
}
