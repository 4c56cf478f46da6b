package dev.isobar.api;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the spelling of a {@link Type}, or of a list of fields. */
final class TypeParser {
    private static final String PUNCTUATION = "<>,:?";

    private final String text;
    private int at;

    private TypeParser(String text) {
        this.text = text;
    }

    static Type type(String spelling) {
        TypeParser parser = new TypeParser(spelling);
        Type type = parser.readType(0);
        parser.expectEnd();
        return type;
    }

    static Field field(String name, String label) {
        TypeParser parser = new TypeParser(label);
        Field field = new Field(name, parser.readType(0), parser.accept('?'));
        parser.expectEnd();
        return field;
    }

    private Type readType(int depth) {
        String word = readWord();
        if (!word.equals("list") && !word.equals("record")) {
            return Stream.of(Type.Scalar.values())
                    .filter(scalar -> scalar.toString().equals(word))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("\"" + word + "\" is not a type. The types are "
                            + Stream.of(Type.Scalar.values())
                                    .map(String::valueOf)
                                    .collect(joining(", "))
                            + ", list<type> and record<name: type, ...>"));
        }
        if (depth == Type.MAX_DEPTH) {
            throw new IllegalArgumentException("Lists and records are nested more than " + Type.MAX_DEPTH + " deep");
        }
        expect('<');
        Type type = word.equals("list") ? new Type.ListOf(readType(depth + 1), accept('?')) : readRecord(depth + 1);
        expect('>');
        return type;
    }

    private Type readRecord(int depth) {
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        do {
            String name = readWord();
            if (!Field.isName(name)) {
                throw new IllegalArgumentException("\"" + name + "\" cannot be the name of a record's field");
            }
            if (!names.add(name)) {
                throw new IllegalArgumentException("A record lists the field " + name + " twice");
            }
            expect(':');
            fields.add(new Field(name, readType(depth), accept('?')));
        } while (accept(','));
        return new Type.RecordOf(fields);
    }

    private String readWord() {
        int start = at;
        while (at < text.length() && PUNCTUATION.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at).strip();
    }

    private boolean accept(char mark) {
        skipSpaces();
        boolean found = at < text.length() && text.charAt(at) == mark;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char mark) {
        if (!accept(mark)) {
            throw new IllegalArgumentException("The type needs a " + mark + " after \"" + lastRead() + "\"");
        }
    }

    private void expectEnd() {
        skipSpaces();
        if (at < text.length()) {
            throw new IllegalArgumentException("The type should end after \"" + lastRead() + "\"");
        }
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private String lastRead() {
        return text.substring(Math.max(0, at - 40), at).strip();
    }
}
