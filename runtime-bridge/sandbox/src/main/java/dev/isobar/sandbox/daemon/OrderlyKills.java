package dev.isobar.sandbox.daemon;

import java.time.Duration;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.Supervisor;
import org.apache.storm.generated.SupervisorAssignments;
import org.apache.storm.generated.SupervisorWorkerHeartbeat;
import org.apache.storm.shade.com.google.common.cache.Cache;
import org.apache.storm.shade.com.google.common.cache.CacheBuilder;
import org.apache.storm.thrift.TException;

/**
 * Leaves it to the Supervisor to end a killed topology's workers, as usually happens on a cluster.
 *
 * <p>Here workers ask for their assignment every second, so they would often find it gone first. Such a worker logs an
 * error, deadlocks in its shutdown, and halts with a thread dump. So for a moment they get their last assignment again.
 */
final class OrderlyKills implements Supervisor.Iface {
    private final Supervisor.Iface supervisor;
    private final Cache<String, Assignment> lastAnswers =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofSeconds(10)).build();

    OrderlyKills(Supervisor.Iface supervisor) {
        this.supervisor = supervisor;
    }

    @Override
    public Assignment getLocalAssignmentForStorm(String topologyId) throws TException {
        try {
            Assignment assignment = supervisor.getLocalAssignmentForStorm(topologyId);
            lastAnswers.put(topologyId, assignment);
            return assignment;
        } catch (NotAliveException killed) {
            Assignment last = lastAnswers.getIfPresent(topologyId);
            if (last == null) {
                throw killed;
            }
            return last;
        }
    }

    @Override
    public void sendSupervisorAssignments(SupervisorAssignments assignments) throws TException {
        supervisor.sendSupervisorAssignments(assignments);
    }

    @Override
    public void sendSupervisorWorkerHeartbeat(SupervisorWorkerHeartbeat heartbeat) throws TException {
        supervisor.sendSupervisorWorkerHeartbeat(heartbeat);
    }
}
