package dev.isobar.engine.checkpoint;

import dev.isobar.components.probe.protocol.TaskProgress;
import org.jspecify.annotations.Nullable;

/** What an operator says of itself for the probe. */
record StateSummary(long keys, long openWindows, @Nullable Long watermark, TaskProgress.@Nullable Hold hold) {}
