package dev.isobar.cluster.doctor;

import java.util.List;
import java.util.Optional;

/**
 * The doctor's current assessment of a topology.
 *
 * @param findings the root cause first
 * @param performance absent while the rates cannot be judged, in which case an empty list of findings does not mean healthy
 * @param unjudged why the rates cannot be judged, in a sentence; otherwise empty
 * @param sizing present where there is a bottleneck or a target rate
 */
public record Diagnosis(
        List<Finding> findings, Optional<Performance> performance, String unjudged, Optional<Sizing> sizing) {}
