package dev.isobar.cluster.overview;

import java.time.Duration;
import java.util.Optional;

/** One Nimbus. Its version and uptime are absent if it is offline. */
public record NimbusHost(String host, int port, boolean leader, Optional<String> version, Optional<Duration> uptime) {}
