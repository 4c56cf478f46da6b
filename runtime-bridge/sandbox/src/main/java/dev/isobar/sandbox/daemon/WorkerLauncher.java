package dev.isobar.sandbox.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.sandbox.worker.WorkerMain;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.Config;
import org.apache.storm.container.ResourceIsolationInterface;
import org.apache.storm.daemon.supervisor.ExitCodeCallback;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.generated.LSWorkerHeartbeat;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.LocalState;
import org.apache.storm.utils.Time;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts and ends a Supervisor's workers, as direct children of the daemon. Storm's own launcher wraps each in a second
 * JVM, knows a worker only once it has written its id to a file, and needs the kill and ps programs.
 */
public final class WorkerLauncher implements ResourceIsolationInterface {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerLauncher.class);
    private static final String LOG_CONFIG = "classpath:dev/isobar/sandbox/worker/log4j2.xml";

    /** Of all Supervisors. Storm makes their launchers by name, so the daemon has no other way to reach its workers. */
    private static final Map<String, Process> RUNNING = new ConcurrentHashMap<>();

    private Map<String, Object> config = Map.of();

    @Override
    public void prepare(Map<String, Object> config) {
        this.config = config;
    }

    @Override
    public void launchWorkerProcess(
            String user,
            String topologyId,
            Map<String, Object> topologyConfig,
            int port,
            String workerId,
            List<String> stormCommand,
            Map<String, String> environment,
            String logPrefix,
            ExitCodeCallback onExit,
            File folder)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command(stormCommand, topologyConfig))
                .directory(folder)
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process worker = builder.start();
        RUNNING.put(workerId, worker);
        WorkerOutput output =
                new WorkerOutput(Path.of(ConfigUtils.workerArtifactsRoot(config, topologyId, port), "worker.log"));
        new Thread(() -> output.copy(worker.getInputStream()), "output-" + port).start();
        Runnable awaitExit = () -> {
            int status = worker.onExit().join().exitValue();
            output.log("The worker ended with exit status " + status);
            ensureHeartbeat(topologyId, port, workerId);
            RUNNING.remove(workerId);
            onExit.call(status);
        };
        new Thread(awaitExit, "exit-" + port).start();
    }

    private List<String> command(List<String> stormCommand, Map<String, Object> topologyConfig) {
        List<String> command = new ArrayList<>(List.of(Jvm.executable()));
        if (Objects.equals(topologyConfig.get(ConfigKeys.LOW_RATE), true)) {
            command.add(Jvm.QUICK_JIT_ALONE);
        }
        // What comes before -server starts Storm's log writer.
        for (String argument : stormCommand.subList(stormCommand.indexOf("-server"), stormCommand.size())) {
            if (argument.equals(Worker.class.getName())) {
                // These follow Storm's own values, and so replace them.
                Object ownLogConfig = topologyConfig.get(Config.TOPOLOGY_LOGGING_CONFIG_FILE);
                command.add(
                        "-Dlog4j.configurationFile=" + LOG_CONFIG + (ownLogConfig == null ? "" : "," + ownLogConfig));
                command.add("-Dstorm.options=" + Config.STORM_LOCAL_DIR + "="
                        + URLEncoder.encode(ConfigUtils.absoluteStormLocalDir(config), UTF_8));
                command.add(WorkerMain.class.getName());
            } else {
                command.add(argument);
            }
        }
        return command;
    }

    /** A Supervisor looks for a worker's exit only after its first heartbeat, and waits two minutes for that. */
    private void ensureHeartbeat(String topologyId, int port, String workerId) {
        try {
            LocalState state = ConfigUtils.workerState(config, workerId);
            if (state.getWorkerHeartBeat() == null) {
                state.setWorkerHeartBeat(new LSWorkerHeartbeat(Time.currentTimeSecs(), topologyId, List.of(), port));
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("Worker {} will be restarted only after a time-out", workerId, e);
        }
    }

    @Override
    public void kill(String user, String workerId) {
        Process worker = RUNNING.get(workerId);
        if (worker != null) {
            askToEnd(worker);
        }
    }

    static void askAllToEnd() {
        RUNNING.values().forEach(WorkerLauncher::askToEnd);
    }

    /** Through its pipe, since on Windows the only signal ends a process before its components' {@code cleanup()}. */
    private static void askToEnd(Process worker) {
        try {
            worker.getOutputStream().write((WorkerMain.END + "\n").getBytes(UTF_8));
            worker.getOutputStream().flush();
        } catch (IOException e) {
            LOG.debug("The worker had ended already", e);
        }
    }

    @Override
    public void forceKill(String user, String workerId) {
        Process worker = RUNNING.get(workerId);
        if (worker != null) {
            worker.descendants().forEach(ProcessHandle::destroyForcibly);
            worker.toHandle().destroyForcibly();
        }
    }

    @Override
    public boolean areAllProcessesDead(String user, String workerId) {
        return !RUNNING.containsKey(workerId);
    }

    /** With this false, Storm neither reserves nor measures memory through the methods below. */
    @Override
    public boolean isResourceManaged() {
        return false;
    }

    @Override
    public void reserveResourcesForWorker(String workerId, Integer memory, Integer cpu, String numaId) {}

    @Override
    public void cleanup(String user, String workerId, int port) {}

    @Override
    public long getMemoryUsage(String user, String workerId, int port) {
        return 0;
    }

    @Override
    public long getSystemFreeMemoryMb() {
        return 0;
    }

    /**
     * Does what Storm's profiling script, which is in no Maven artifact, does for a restart and a thread dump. True takes
     * the request off the Supervisor's list.
     */
    @Override
    public boolean runProfilingCommand(
            String user,
            String workerId,
            List<String> command,
            Map<String, String> environment,
            String logPrefix,
            File folder) {
        Process worker = RUNNING.get(workerId);
        if (command.contains("kill")) {
            forceKill(user, workerId);
        } else if (command.contains("jstack") && worker != null) {
            Path dump = folder.toPath().resolve("jstack-%d-%d.txt".formatted(worker.pid(), System.currentTimeMillis()));
            new PrintStream(worker.getOutputStream(), true, UTF_8)
                    .println(dump.toAbsolutePath().toUri());
        } else {
            LOG.warn("The sandbox cannot profile worker {}", workerId);
        }
        return true;
    }
}
