package dev.isobar.cluster.doctor;

import java.util.List;
import java.util.Optional;

/**
 * What the doctor makes of a topology now.
 *
 * @param findings the root cause first
 * @param measure absent while the rates cannot be judged, so that no findings does not yet mean healthy
 * @param unjudged why they cannot, in a sentence; empty once they can
 * @param sizing present where there is a bottleneck or a target rate
 */
public record Diagnosis(
        List<Finding> findings, Optional<Performance> measure, String unjudged, Optional<Sizing> sizing) {}
