package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ConfigKeys;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.policy.IWaitStrategy;
import org.apache.storm.policy.WaitStrategyProgressive;
import org.apache.storm.utils.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** A wait strategy that delegates to the configured strategy, and reports the time waited to the executor's clock. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
public final class TimedWait implements IWaitStrategy {

    private IWaitStrategy replaced;
    private boolean backPressure;
    private @Nullable ExecutorClock clock;

    @Override
    public void prepare(Map<String, Object> config, WaitSituation situation) {
        replaced = ReflectionUtils.newInstance(Objects.toString(
                config.get(ConfigKeys.PROBE_REPLACED + situation), WaitStrategyProgressive.class.getName()));
        replaced.prepare(config, situation);
        backPressure = situation == WaitSituation.BACK_PRESSURE_WAIT;
        clock = ProbeRegistry.onThisThread()
                .map(backPressure ? ProbeRegistry::forBackPressureWait : ProbeRegistry::forIdleWait)
                .orElse(null);
    }

    @Override
    public int idle(int count) throws InterruptedException {
        if (clock == null || !clock.reported) {
            return replaced.idle(count);
        }
        long from = clock.waitBegins(backPressure);
        int next = replaced.idle(count);
        clock.waited(from, backPressure);
        return next;
    }
}
