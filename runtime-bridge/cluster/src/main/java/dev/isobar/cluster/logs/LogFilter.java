package dev.isobar.cluster.logs;

import java.util.Locale;
import java.util.Optional;

/**
 * Which entries to show.
 *
 * @param component only what its executors wrote
 * @param least the least severe level; an entry without a header has none, and passes only if this is absent
 * @param text to be found anywhere in the entry, as it is and not as a pattern; empty for any
 * @param matchCase also lets a log viewer search where the files are, so that those without the text are not fetched
 */
public record LogFilter(Optional<String> component, Optional<Level> least, String text, boolean matchCase) {
    public static final LogFilter ALL = containing("");

    /** Entries with this text, in any case. */
    public static LogFilter containing(String text) {
        return new LogFilter(Optional.empty(), Optional.empty(), text, false);
    }

    public boolean matches(LogEntry entry) {
        return (component.isEmpty() || component.equals(entry.header().flatMap(LogEntry.Header::component)))
                && (least.isEmpty()
                        || entry.header()
                                .filter(header -> header.level().compareTo(least.get()) >= 0)
                                .isPresent())
                && (text.isEmpty() || fold(entry.text()).contains(fold(text)));
    }

    private String fold(String any) {
        return matchCase ? any : any.toLowerCase(Locale.ROOT);
    }
}
