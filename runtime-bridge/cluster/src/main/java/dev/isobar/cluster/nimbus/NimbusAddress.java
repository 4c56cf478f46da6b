package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.Causes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Nimbus's host and Thrift port. */
public record NimbusAddress(String host, int port) {
    public static final int USUAL_PORT = 6627;

    /**
     * Reads {@code host} or {@code host:port}.
     *
     * @throws IllegalArgumentException with a sentence for the user
     */
    public static NimbusAddress parse(String text) {
        Matcher parts = Pattern.compile("([\\w.-]+|\\[[0-9A-Fa-f:.]+])(?::([1-9]\\d{0,4}))?")
                .matcher(text.strip());
        if (parts.matches()) {
            int port = parts.group(2) == null ? USUAL_PORT : Integer.parseInt(parts.group(2));
            if (port <= 0xFFFF) {
                return new NimbusAddress(parts.group(1), port);
            }
        }
        throw new IllegalArgumentException(
                "\"%s\" is not a Nimbus address such as nimbus.example.com:6627.".formatted(Causes.firstLine(text)));
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
