package dev.isobar.model.declaration;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What is passed to a constructor or method of the user's. Its Java type follows from the parameter that takes it. */
public sealed interface Argument {
    /** A number, {@code true}, {@code false}, {@code null} or text, as the parameter needs. */
    record Word(ResolvedText source) implements Argument {
        public Word(String text) {
            this(ResolvedText.of(text));
        }

        public String text() {
            return source.text();
        }
    }

    /** Text, even if it looks like a number. */
    record Quoted(ResolvedText source) implements Argument {
        public Quoted(String text) {
            this(ResolvedText.of(text));
        }

        public String text() {
            return source.text();
        }
    }

    /** {@code @name}: one of the component's objects. */
    record Reference(String name) implements Argument {}

    /** {@code [a, b]}: a list, a set or an array. */
    record Items(List<Argument> items) implements Argument {}

    /** <code>{key: value}</code>, in the order written. A key can come twice. */
    record Entries(List<Entry> entries) implements Argument {}

    record Entry(Argument key, Argument value) {}

    /** {@code (a, b)}: all the arguments of one call. */
    record Several(List<Argument> items) implements Argument {}

    /** Throws an {@link IllegalArgumentException} that says what is wrong. */
    static Argument parse(String text) {
        return new ArgumentReader(text).whole();
    }

    /** The inverse of {@link #parse}, provided that each word is free of punctuation. */
    default String spelling() {
        if (this instanceof Word word) {
            return word.text();
        }
        if (this instanceof Quoted quoted) {
            return '"'
                    + quoted.text().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
                    + '"';
        }
        if (this instanceof Reference reference) {
            return "@" + reference.name();
        }
        if (this instanceof Entries map) {
            return map.entries().stream()
                    .map(entry -> entry.key().spelling() + ": " + entry.value().spelling())
                    .collect(joining(", ", "{", "}"));
        }
        String inside = parts().map(Argument::spelling).collect(joining(", "));
        return this instanceof Items ? "[" + inside + "]" : "(" + inside + ")";
    }

    /** The arguments of a call: the items of a {@link Several}, or else just this argument. */
    default List<Argument> spread() {
        return this instanceof Several several ? several.items() : List.of(this);
    }

    /** The text of a word or of a quoted string. */
    default Optional<String> plain() {
        return resolved().map(ResolvedText::text);
    }

    /** As {@link #plain}, with the places where parameters went into the text. */
    default Optional<ResolvedText> resolved() {
        if (this instanceof Word word) {
            return Optional.of(word.source());
        }
        return this instanceof Quoted quoted ? Optional.of(quoted.source()) : Optional.empty();
    }

    /** This argument and all those nested in it. */
    default Stream<Argument> walk() {
        return Stream.concat(Stream.of(this), parts().flatMap(Argument::walk));
    }

    /** Replaces each piece of text. The new text is never parsed, so brackets or commas in it stay text. */
    default Argument mapText(UnaryOperator<String> change) {
        return resolve(text -> ResolvedText.of(change.apply(text)));
    }

    /** As {@link #mapText}. The pieces are visited in the order written. */
    default Argument resolve(Function<String, ResolvedText> change) {
        if (this instanceof Word word) {
            ResolvedText resolved = change.apply(word.text());
            String text = resolved.text();
            boolean bare = text.matches("[\\w.+-]+") && (text.equals(word.text()) || !text.equals("null"));
            boolean unfilled = text.equals(word.text()) && text.matches("\\$\\{[\\w.\\[\\]-]+}");
            return bare || unfilled ? new Word(resolved) : new Quoted(resolved);
        }
        if (this instanceof Quoted quoted) {
            return new Quoted(change.apply(quoted.text()));
        }
        if (this instanceof Entries map) {
            return new Entries(map.entries().stream()
                    .map(entry ->
                            new Entry(entry.key().resolve(change), entry.value().resolve(change)))
                    .toList());
        }
        List<Argument> items = parts().map(part -> part.resolve(change)).toList();
        if (this instanceof Items) {
            return new Items(items);
        }
        return this instanceof Several ? new Several(items) : this;
    }

    private Stream<Argument> parts() {
        if (this instanceof Entries map) {
            return map.entries().stream().flatMap(entry -> Stream.of(entry.key(), entry.value()));
        }
        if (this instanceof Items list) {
            return list.items().stream();
        }
        return this instanceof Several several ? several.items().stream() : Stream.empty();
    }
}
