package dev.isobar.compiler.simulation;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Stands in for a Kafka source. */
@SuppressWarnings("serial") // It is put in as a task is deserialized, and never serialized.
record TopicSource(World world, Run run) implements Source {
    static final String MISREAD = "the faulty build cannot read it";

    private static final String UNREADABLE = "it is not JSON";

    @Override
    public List<String> fields() {
        return Topic.FIELDS;
    }

    @Override
    public Positions positions() {
        return Positions.SPLITS;
    }

    @Override
    public List<Item> decodeAgain(Task task, List<Bad> records) {
        Topic topic = world.topics.get(Edition.firstName(task.component()));
        return records.stream()
                .map(bad -> decode(topic.messages()
                        .filter(message -> String.valueOf(message.values().number(Values.LINE))
                                .equals(bad.text()))
                        .findFirst()
                        .orElseThrow()))
                .toList();
    }

    /** A rejection that a wire takes is no dead letter, and could not be mended. */
    private Item decode(Topic.Message message) {
        String split = (String) message.values().get(Values.SPLIT);
        long line = message.values().number(Values.LINE);
        Origin origin = new Origin(split, line);
        boolean misread = run.build.edition().rejects()
                && line % 5 == 0
                && !run.build.drawing().isWired(new Card.Port(split.substring(0, split.lastIndexOf('-')), "errors"));
        return message.readable() && !misread
                ? new Good(
                        origin,
                        split,
                        message.offset(),
                        new ArrayList<>(message.values().select(Topic.FIELDS)))
                : new Bad(
                        origin,
                        split,
                        message.offset(),
                        message.readable() ? MISREAD : UNREADABLE,
                        String.valueOf(line));
    }

    @Override
    public Records open(Task task, Start start) {
        Topic topic = world.topics.get(Edition.firstName(task.component()));
        List<Partition> own = new ArrayList<>();
        int index = 0;
        for (String name : topic.partitions.keySet()) {
            if (index++ % task.count() == task.index()) {
                Offset known = start.offsets().get(name);
                long from = known != null ? known.position() : start.reread() ? 0 : topic.committed(name);
                own.add(new Partition(topic, name, from));
                run.noteDone(name, from);
            }
        }
        run.noteBegun();
        return new Reader(topic, own);
    }

    private final class Partition {
        final String name;
        final Deque<Topic.Message> unread = new ArrayDeque<>();
        long next;

        Partition(Topic topic, String name, long from) {
            this.name = name;
            this.next = from;
            topic.partitions.get(name).stream()
                    .filter(message -> message.offset() >= from)
                    .forEach(unread::add);
        }

        boolean isBehind() {
            return !unread.isEmpty() && unread.getFirst().arrival() <= world.time.now();
        }

        boolean mayRead() {
            return world.mayRead(name, unread.getFirst().offset());
        }

        Item read() {
            Topic.Message message = unread.removeFirst();
            next = message.offset() + 1;
            return decode(message);
        }
    }

    private final class Reader implements Records {
        private final Topic topic;
        private final List<Partition> partitions;
        private List<Partition> declaredBehind;
        private Partition fetched;
        private boolean away;

        Reader(Topic topic, List<Partition> partitions) {
            this.topic = topic;
            this.partitions = partitions;
        }

        @Override
        public Optional<Item> next() {
            boolean wasAway = away;
            away = world.faults.isUnderWay(Fault.SOURCE_OUTAGE);
            if (away) {
                declaredBehind = null;
                return Optional.of(wasAway ? new Idle() : new Outage(new Calls.Failure("the brokers are away")));
            }
            List<Partition> behind =
                    partitions.stream().filter(Partition::isBehind).toList();
            if (!behind.equals(declaredBehind)) {
                declaredBehind = behind;
                return Optional.of(new Splits(partitions.stream()
                        .map(partition ->
                                new Split(partition.name, new Offset(partition.next, ""), !behind.contains(partition)))
                        .toList()));
            }
            if (behind.isEmpty()) {
                return Optional.of(new Idle());
            }
            // A consumer hands over many records of one partition before any of the next.
            if (!behind.contains(fetched) || world.random.nextInt(10) == 0) {
                fetched = behind.get(world.random.nextInt(behind.size()));
            }
            if (!fetched.mayRead()) {
                fetched = behind.stream().filter(Partition::mayRead).findFirst().orElse(fetched);
            }
            return Optional.of(fetched.mayRead() ? fetched.read() : new Idle());
        }

        @Override
        public void commit(String split, long position) {
            topic.commit(split, position);
            run.noteDone(split, position);
        }

        @Override
        public void close() {}
    }
}
