package dev.isobar.cluster.submit;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of Apache Storm. A snapshot or a vendor's build counts as the release that its name starts with. */
public record StormVersion(int major, int minor, int patch) implements Comparable<StormVersion> {
    private static final Pattern NUMBERS =
            Pattern.compile("(\\d{1,4})(?:\\.(\\d{1,4}))?(?:\\.(\\d{1,4}))?(?![0-9A-Za-z])");
    private static final Comparator<StormVersion> ORDER = Comparator.comparingInt(StormVersion::major)
            .thenComparingInt(StormVersion::minor)
            .thenComparingInt(StormVersion::patch);

    /** Reads {@code 3.1}, {@code 2.8.3} or {@code 3.0.0-SNAPSHOT}. Storm built with no version says "Unknown". */
    public static Optional<StormVersion> parse(String text) {
        Matcher numbers = NUMBERS.matcher(text.strip());
        return numbers.lookingAt()
                ? Optional.of(new StormVersion(number(numbers, 1), number(numbers, 2), number(numbers, 3)))
                : Optional.empty();
    }

    private static int number(Matcher numbers, int group) {
        return numbers.group(group) == null ? 0 : Integer.parseInt(numbers.group(group));
    }

    public boolean isAtLeast(int otherMajor, int otherMinor) {
        return compareTo(new StormVersion(otherMajor, otherMinor, 0)) >= 0;
    }

    /** The Java release that this Storm is compiled for, and so the least that its workers can have. */
    public int leastJava() {
        if (isAtLeast(3, 0)) {
            return 25;
        }
        if (isAtLeast(2, 8)) {
            return 17;
        }
        return isAtLeast(2, 6) ? 11 : 8;
    }

    @Override
    public int compareTo(StormVersion other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch;
    }
}
