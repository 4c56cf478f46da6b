package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.components.format.Titles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds one field's value in a record of a message: by its name, by a path such as {@code user.name}, or else by its letters
 * and digits in any case, so that {@code user_name} also finds {@code name} inside {@code user}. Not thread-safe.
 */
final class MemberFinder {
    /** A member that is the value, or that may hold what {@code rest} finds. */
    private record Candidate(int index, @Nullable MemberFinder rest) {}

    private final String title;
    private List<String> names = List.of();
    private List<Candidate> candidates = List.of();

    MemberFinder(String title) {
        this.title = title;
    }

    /** Null if there is no such member, or it has no value. */
    @Nullable
    Object in(Row record) throws BadValueException {
        if (!record.fields().equals(names)) {
            candidates = candidatesAmong(record.fields());
            names = record.fields();
        }
        for (Candidate candidate : candidates) {
            Object value = record.values().get(candidate.index());
            // What is inside an unreadable member is unreadable too, and not missing.
            if (candidate.rest() != null && !(value instanceof UnreadableValue)) {
                Row inner = asRow(value);
                value = inner == null ? null : candidate.rest().in(inner);
            }
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Null if the value has no named members. */
    static @Nullable Row asRow(@Nullable Object value) {
        return value instanceof Row row ? row : value instanceof MapValue map ? map.asRow() : null;
    }

    private List<Candidate> candidatesAmong(List<String> members) throws BadValueException {
        if (members.contains(title)) {
            return List.of(new Candidate(members.indexOf(title), null));
        }
        List<Candidate> onPath = new ArrayList<>();
        List<Candidate> alike = new ArrayList<>();
        List<Candidate> inside = new ArrayList<>();
        String wanted = Titles.normalized(title);
        for (int i = 0; i < members.size(); i++) {
            String member = members.get(i);
            String name = Titles.normalized(member);
            if (title.startsWith(member + ".")) {
                onPath.add(new Candidate(i, new MemberFinder(title.substring(member.length() + 1))));
            } else if (!name.isEmpty() && wanted.equals(name)) {
                alike.add(new Candidate(i, null));
            } else if (!name.isEmpty() && wanted.startsWith(name)) {
                inside.add(new Candidate(i, new MemberFinder(wanted.substring(name.length()))));
            }
        }
        if (onPath.isEmpty() && alike.size() > 1) {
            throw new BadValueException("it could be %s or %s. Name one of them exactly"
                    .formatted(
                            members.get(alike.get(0).index()),
                            members.get(alike.get(1).index())));
        }
        return !onPath.isEmpty() ? onPath : !alike.isEmpty() ? alike : inside;
    }
}
