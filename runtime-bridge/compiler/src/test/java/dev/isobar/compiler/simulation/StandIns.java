package dev.isobar.compiler.simulation;

import dev.isobar.api.Sink;
import dev.isobar.api.StateStore;
import dev.isobar.components.generator.GeneratorSource;
import dev.isobar.components.kafka.KafkaSource;
import dev.isobar.components.lookup.Directory;
import dev.isobar.engine.own.OwnStep;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;

/** Deserializes a task's spout or bolt as a worker does, with the world's services in place of the real ones. */
final class StandIns extends ObjectInputStream {
    private final World world;
    private final Worker worker;
    private final ClassLoader classes;

    private StandIns(byte[] serialized, Worker worker) throws IOException {
        super(new ByteArrayInputStream(serialized));
        this.worker = worker;
        this.world = worker.run.world;
        this.classes = worker.run.build.classes();
        enableResolveObject(true);
    }

    static Object read(byte[] serialized, Worker worker) throws IOException, ClassNotFoundException {
        try (StandIns in = new StandIns(serialized, worker)) {
            return in.readObject();
        }
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
        return type.getName().contains(".") ? Class.forName(type.getName(), false, classes) : super.resolveClass(type);
    }

    @Override
    protected Object resolveObject(Object real) {
        if (real instanceof GeneratorSource generator) {
            return new PacedSource(world, worker.run, generator);
        } else if (real instanceof KafkaSource) {
            return new TopicSource(world, worker.run);
        } else if (real instanceof Sink sink) {
            return new MemorySink(
                    world, calls(Fault.SINK_OUTAGE), sink, world.random.nextBoolean() ? 3 : sink.maxBatch());
        } else if (real instanceof StateStore) {
            return new MemoryStore(world, calls(Fault.STORE_OUTAGE));
        } else if (real instanceof OwnStep) {
            ChangingStep step = new ChangingStep();
            step.world = world;
            return step;
        } else if (real instanceof Directory) {
            return new ChangingDirectory(world, calls(Fault.LOOKUP_OUTAGE));
        }
        return real;
    }

    private Calls calls(Fault outage) {
        return new Calls(world, worker, outage);
    }
}
