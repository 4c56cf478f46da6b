package dev.isobar.model.declaration;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A new name for a field, or for a member of one. A member has a path such as {@code customer.country}, which leaves lists out.
 *
 * @param keepsData false where the user corrects the name, so that what is found by it is meant to change too
 */
public record FieldRename(String oldPath, String newPath, boolean keepsData) {
    /** Present where two lists differ in one name only, which is new and is a valid field name. */
    public static Optional<FieldRename> between(List<Field> before, List<Field> after) {
        if (before.size() != after.size()) {
            return Optional.empty();
        }
        List<String> was = new Schema(before).names();
        List<String> is = new Schema(after).names();
        boolean inMember = was.equals(is);
        int[] changed = IntStream.range(0, was.size())
                .filter(i -> inMember
                        ? !membersOf(before.get(i).type())
                                .equals(membersOf(after.get(i).type()))
                        : !was.get(i).equals(is.get(i)))
                .toArray();
        if (changed.length != 1) {
            return Optional.empty();
        }
        Field old = before.get(changed[0]);
        Field now = after.get(changed[0]);
        if (inMember) {
            return between(membersOf(old.type()), membersOf(now.type()))
                    .map(member -> new FieldRename(
                            old.name() + "." + member.oldPath, old.name() + "." + member.newPath, true));
        }
        return Field.isName(now.name()) && !was.contains(now.name()) && !is.contains(old.name())
                ? Optional.of(new FieldRename(old.name(), now.name(), Field.isName(old.name())))
                : Optional.empty();
    }

    /** The path of each field, and of each member at any depth. */
    public static List<String> pathsIn(List<Field> fields) {
        return fields.stream()
                .flatMap(field -> Stream.concat(
                        Stream.of(field.name()),
                        pathsIn(membersOf(field.type())).stream().map(path -> field.name() + "." + path)))
                .toList();
    }

    private static List<Field> membersOf(Type type) {
        if (type instanceof Type.ListOf list) {
            return membersOf(list.item());
        }
        return type instanceof Type.RecordOf record ? record.fields() : List.of();
    }

    public FieldRename asCorrection() {
        return new FieldRename(oldPath, newPath, false);
    }

    public boolean isOfMember() {
        return oldPath.contains(".");
    }

    /** The last part of a path. */
    public static String nameIn(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    /** What any path becomes. */
    public String inPath(String path) {
        return path.equals(oldPath) || path.startsWith(oldPath + ".")
                ? newPath + path.substring(oldPath.length())
                : path;
    }

    /** For text in which a field's name in braces stands for its value. A {@code ${parameter}} is left alone. */
    public String inTemplate(String text) {
        return text.replaceAll(
                "(?<!\\$)" + Pattern.quote("{" + oldPath + "}"), Matcher.quoteReplacement("{" + newPath + "}"));
    }

    /** For a table whose column {@code field} has paths. */
    public Value.Rows inRows(Value table, Property field) {
        return ((Value.Rows) table).changing(row -> row.computeIfPresent(field.key(), (key, path) -> inPath(path)));
    }

    /** For a table in which an empty {@code title} stands for the name in {@code field}. The rows have the new name already. */
    public Value.Rows keepingTitle(
            Value table, Property field, Property title, Predicate<Map<String, String>> hasTitle) {
        return ((Value.Rows) table).changing(row -> {
            if (newPath.equals(row.get(field.key())) && hasTitle.test(row)) {
                if (keepsData && row.getOrDefault(title.key(), "").isBlank()) {
                    row.put(title.key(), nameIn(oldPath));
                }
                row.remove(title.key(), nameIn(newPath));
            }
        });
    }

    /** For a table that lists only the fields whose {@code title} is not their name. */
    public Value.Rows listingTitle(Value table, Property field, Property title) {
        List<Map<String, String>> rows = new ArrayList<>(inRows(table, field).rows());
        if (keepsData && rows.stream().noneMatch(row -> newPath.equals(row.get(field.key())))) {
            rows.add(Map.of(field.key(), newPath, title.key(), nameIn(oldPath)));
        }
        rows.remove(Map.of(field.key(), newPath, title.key(), nameIn(newPath)));
        return new Value.Rows(rows);
    }
}
