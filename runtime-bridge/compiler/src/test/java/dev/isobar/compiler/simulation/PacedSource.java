package dev.isobar.compiler.simulation;

import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The real generator, slowed so that faults fall in mid-run. It does not end while that would make the next run start clean. */
@SuppressWarnings("serial") // It is put in as a task is deserialized, and never serialized.
record PacedSource(World world, Run run, Source generator) implements Source {
    @Override
    public List<String> fields() {
        return generator.fields();
    }

    @Override
    public Positions positions() {
        return generator.positions();
    }

    @Override
    public int maxReplays() {
        return generator.maxReplays();
    }

    @Override
    public Records open(Task task, Start start) throws IOException {
        Records records = generator.open(task, start);
        run.noteBegun();
        String name = Edition.firstName(task.component());
        int longestGap = (1 + world.random.nextInt(600)) * task.count();
        return new Records() {
            private long due;
            private Optional<Item> waiting = Optional.empty();

            @Override
            public Optional<Item> next() throws IOException {
                if (world.time.now() < due) {
                    return Optional.of(new Idle());
                }
                due = world.time.now() + (world.random.nextBoolean() ? 0 : world.random.nextInt(longestGap));
                Optional<Item> item = waiting.isPresent() ? waiting : records.next();
                boolean held = item.isEmpty()
                        ? !run.mayEnd(task)
                        : item.get() instanceof Good good && !world.mayRead(name, good.position());
                waiting = held ? item : Optional.empty();
                return held ? Optional.of(new Idle()) : item;
            }

            @Override
            public void commit(String split, long position) {
                records.commit(split, position);
            }

            @Override
            public void close() throws IOException {
                records.close();
            }
        };
    }
}
