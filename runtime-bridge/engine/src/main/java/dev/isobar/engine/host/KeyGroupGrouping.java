package dev.isobar.engine.host;

import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** Sends each tuple to the task that owns its key group, so that a replay reaches the task whose replay filter knows it. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class KeyGroupGrouping implements CustomStreamGrouping {
    private static final long serialVersionUID = 1;

    private final @Nullable List<String> key;
    private transient int[] places;
    private transient List<List<Integer>> tasks;

    private KeyGroupGrouping(@Nullable List<String> key) {
        this.key = key;
    }

    /** In place of a fields grouping. */
    public static KeyGroupGrouping byFields(List<String> key) {
        return new KeyGroupGrouping(List.copyOf(key));
    }

    /** In place of a shuffle. See {@link RecordId#keyGroup()}. */
    public static KeyGroupGrouping byRecord() {
        return new KeyGroupGrouping(null);
    }

    @Override
    public void prepare(WorkerTopologyContext context, GlobalStreamId stream, List<Integer> targetTasks) {
        Fields fields = context.getComponentOutputFields(stream);
        places = key == null
                ? new int[0]
                : key.stream().mapToInt(fields::fieldIndex).toArray();
        tasks = targetTasks.stream().sorted().map(List::of).toList();
    }

    @Override
    public List<Integer> chooseTasks(int sender, List<Object> values) {
        return tasks.get(owner(
                values, !values.isEmpty() && values.get(values.size() - 1) instanceof RecordId id ? id : null));
    }

    /** The index of the task that a record goes to. */
    int owner(List<?> values, @Nullable RecordId id) {
        return KeyGroups.owner(groupOf(values, id), tasks.size());
    }

    private int groupOf(List<?> values, @Nullable RecordId id) {
        if (key != null) {
            return KeyGroups.ofHash(Hashes.ofSelected(values, places));
        }
        return id != null && (id.isIdentified() || id.result() != null)
                ? id.keyGroup()
                : ThreadLocalRandom.current().nextInt(KeyGroups.COUNT);
    }
}
