package org.apache.storm.messaging.netty;

import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.shade.io.netty.channel.EventLoopGroup;
import org.apache.storm.shade.io.netty.util.HashedWheelTimer;

/** Reaches the two package-private parts of Storm's messaging that the sandbox's workers need. */
public final class NettyInternals {
    private NettyInternals() {}

    /** Storm's own client, running on the given event loops. */
    public static IConnection client(
            Map<String, Object> config,
            AtomicBoolean[] remoteBackPressure,
            EventLoopGroup loops,
            HashedWheelTimer timer,
            String host,
            int port,
            StormMetricRegistry metrics) {
        return new Client(config, remoteBackPressure, loops, timer, host, port, metrics);
    }

    /** The message in which a server tells its clients how loaded its tasks are. */
    public static INettySerializable loadMessage(byte[] serializedLoad) {
        MessageBatch batch = new MessageBatch(1);
        batch.add(new TaskMessage(Server.LOAD_METRICS_TASK_ID, serializedLoad));
        return batch;
    }
}
