package dev.isobar.compiler.simulation;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Stands in for a SQL or Kafka sink. */
@SuppressWarnings("serial") // It is put in as a task is deserialized, and never serialized.
record MemorySink(World world, Calls calls, Sink real, int maxBatch) implements Sink {
    /** A sink whose name starts so has a constraint, which some rows break. */
    static final String STRICT = "strict";

    static boolean breaksConstraint(Values row) {
        return row.number("n") % 17 == 5;
    }

    @Override
    public Optional<List<String>> upsertKey() {
        return real.upsertKey();
    }

    @Override
    public Optional<List<String>> routingKey() {
        return real.routingKey();
    }

    @Override
    public Writer open(Task task) throws IOException {
        String sink = Edition.firstName(task.component());
        return calls.read(() -> new TableWriter(world.table(sink), sink.startsWith(STRICT)));
    }

    private final class TableWriter implements TransactionalWriter {
        private final Table table;
        private final boolean strict;
        private String name;
        private Object claim;

        TableWriter(Table table, boolean strict) {
            this.table = table;
            this.strict = strict;
        }

        @Override
        public long claim(String wanted) throws IOException {
            Object holder = new Object();
            name = wanted;
            claim = holder;
            return calls.write(() -> {
                table.holders.put(wanted, holder);
                return table.batches.getOrDefault(wanted, 0L);
            });
        }

        @Override
        public List<Refusal> commit(long batch, List<Row> rows) throws IOException {
            String writer = requireNonNull(name, "A commit came before any claim");
            Object holder = claim;
            List<Values> sent = rows.stream().map(Values::of).toList();
            return calls.write(() -> {
                if (!holder.equals(table.holders.get(writer)) && !world.switchedOff.contains(Safeguard.FENCING)) {
                    throw new Calls.Failure(writer + " has been claimed by another");
                }
                List<Refusal> refusals = IntStream.range(0, sent.size())
                        .filter(i -> strict && breaksConstraint(sent.get(i)))
                        .mapToObj(i -> new Refusal(i, "it breaks a constraint"))
                        .toList();
                if (refusals.isEmpty()) {
                    sent.forEach(row -> table.put(row, upsertKey().orElse(List.of())));
                    table.batches.put(writer, batch);
                }
                return refusals;
            });
        }

        @Override
        public boolean mayHave(Row row) throws IOException {
            return calls.read(() -> table.has(Values.of(row), upsertKey().orElseThrow()));
        }

        @Override
        public List<Refusal> write(List<Row> rows) {
            throw new AssertionError("A sink with checkpoints was written to outside a transaction");
        }
    }
}
