package dev.isobar.compiler.simulation;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Storm's acker: a tuple tree is complete when the XOR of all that it has heard of its edges is 0. */
final class Acker {
    private static final class Tree {
        long edges;
        int spoutTask;
        boolean failed;
    }

    private final Transport transport;

    /** The trees go with the worker that holds them. */
    private final Map<Worker, Map<Long, Tree>> trees = new HashMap<>();

    Acker(Transport transport) {
        this.transport = transport;
    }

    void begin(SpoutTask spout, long root, long edges) {
        update(spout, root, tree -> {
            tree.spoutTask = spout.id;
            tree.edges ^= edges;
        });
    }

    void ack(BoltTask bolt, long root, long edges) {
        update(bolt, root, tree -> tree.edges ^= edges);
    }

    void fail(BoltTask bolt, long root) {
        update(bolt, root, tree -> tree.failed = true);
    }

    void resetTimeout(BoltTask bolt, long root) {
        transport.signal(bolt.worker, bolt.id, Run.ACKER_TASK, host -> {
            Tree tree = treesOf(host).get(root);
            if (tree != null && tree.spoutTask != 0) {
                tell(host, tree, spout -> spout.resetTimeout(root));
            }
        });
    }

    private void update(RunningTask sender, long root, Consumer<Tree> change) {
        transport.signal(sender.worker, sender.id, Run.ACKER_TASK, host -> {
            Tree tree = treesOf(host).computeIfAbsent(root, unused -> new Tree());
            change.accept(tree);
            if (tree.spoutTask != 0 && (tree.edges == 0 || tree.failed)) {
                treesOf(host).remove(root);
                tell(host, tree, spout -> spout.settle(root, tree.edges == 0));
            }
        });
    }

    private void tell(Worker host, Tree tree, Consumer<SpoutTask> news) {
        transport.signal(
                host, Run.ACKER_TASK, tree.spoutTask, worker -> news.accept((SpoutTask) worker.task(tree.spoutTask)));
    }

    private Map<Long, Tree> treesOf(Worker host) {
        return trees.computeIfAbsent(host, unused -> new HashMap<>());
    }
}
