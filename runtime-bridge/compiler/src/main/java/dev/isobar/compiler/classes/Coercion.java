package dev.isobar.compiler.classes;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.ResolvedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.apache.storm.tuple.Fields;

/**
 * Writes an argument as Java of the type that a parameter takes.
 *
 * @param objects the variables that references stand for
 */
record Coercion(ClassIndex index, Map<String, Variable> objects) {
    private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d{0,18})");
    private static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9]\\d{0,30})(\\.\\d{1,40})?([eE][-+]?\\d{1,3})?");

    record Variable(String name, TypeMirror type) {}

    /**
     * One way to pass an argument.
     *
     * @param cost of several overloads, the one with the lowest is taken
     * @param inFlux the argument as Flux must be given it to pass the same value, if Flux can
     */
    record Fit(Snippet java, int cost, Optional<Argument> inFlux) {}

    private record Candidate(Class<?> type, Snippet java) {}

    /** The arguments of a call, with commas between them. */
    Optional<Fit> all(List<Argument> arguments, List<TypeMirror> parameters) {
        return all(arguments, parameters, false);
    }

    /** Flux converts numbers, enums and arrays only where they are not {@code inside} a list or a map. */
    private Optional<Fit> all(List<Argument> arguments, List<TypeMirror> parameters, boolean inside) {
        if (arguments.size() != parameters.size()) {
            return Optional.empty();
        }
        List<Fit> fits = IntStream.range(0, arguments.size())
                .boxed()
                .flatMap(i -> fit(arguments.get(i), parameters.get(i), inside).stream())
                .toList();
        List<Argument> inFlux =
                fits.stream().flatMap(fit -> fit.inFlux().stream()).toList();
        return fits.size() < arguments.size()
                ? Optional.empty()
                : Optional.of(new Fit(
                        Snippet.join(", ", fits.stream().map(Fit::java).toList()),
                        fits.stream().mapToInt(Fit::cost).sum(),
                        onlyIf(inFlux.size() == fits.size(), new Argument.Several(inFlux))));
    }

    private static Optional<Argument> onlyIf(boolean condition, Argument argument) {
        return condition ? Optional.of(argument) : Optional.empty();
    }

    private Optional<Fit> fit(Argument argument, TypeMirror type, boolean inside) {
        if (argument instanceof Argument.Reference reference) {
            TypeMirror wanted = index.types().erasure(type);
            return Optional.ofNullable(objects.get(reference.name()))
                    .filter(object -> index.types().isAssignable(object.type(), wanted))
                    .map(object -> new Fit(
                            Snippet.of(object.name()),
                            index.types().isSameType(object.type(), wanted) ? 0 : 1,
                            Optional.of(argument)));
        }
        if (argument instanceof Argument.Items list) {
            return items(list.items(), type, inside);
        }
        if (argument instanceof Argument.Entries map) {
            return entries(map.entries(), type);
        }
        if (argument.equals(new Argument.Word("null"))) {
            return Optional.of(new Fit(Snippet.of("(" + index.source(type) + ") null"), 0, onlyIf(inside, argument)))
                    .filter(unused -> !type.getKind().isPrimitive());
        }
        return argument.plain()
                .flatMap(text -> constant(text, type, inside).or(() -> scalar(argument, text, type, inside)));
    }

    private Optional<Fit> constant(String text, TypeMirror type, boolean inside) {
        return Stream.ofNullable(index.types().asElement(type))
                .flatMap(element -> element.getEnclosedElements().stream())
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT
                        && member.getSimpleName().contentEquals(text))
                .findFirst()
                .map(member -> new Fit(
                        Snippet.of(index.source(type) + "." + member.getSimpleName()),
                        3,
                        onlyIf(!inside, new Argument.Quoted(text))));
    }

    private Optional<Fit> scalar(Argument argument, String text, TypeMirror type, boolean inside) {
        List<Candidate> candidates = candidates(argument, text);
        boolean isPrimitive = type.getKind().isPrimitive();
        Types types = index.types();
        TypeMirror boxed = isPrimitive
                ? types.boxedClass(types.getPrimitiveType(type.getKind())).asType()
                : type;
        for (int rank = 0; rank < candidates.size(); rank++) {
            Class<?> read = candidates.get(rank).type();
            if (index.takes(boxed, read.getName())) {
                int cost = 2 * rank + (index.source(boxed).equals(read.getName()) ? 0 : 1);
                boolean fluxCan =
                        read != Character.class && (rank == 0 || !inside || (isPrimitive && read == Long.class));
                Optional<Argument> inFlux = read == String.class
                        ? Optional.of(new Argument.Quoted(text))
                        : onlyIf(fluxCan, bareInFlux(argument, text));
                return Optional.of(new Fit(candidates.get(rank).java(), cost, inFlux));
            }
        }
        return Optional.empty();
    }

    /** Respells a number that YAML would read as text. */
    private static Argument bareInFlux(Argument argument, String text) {
        return ConfigValue.ofBare(text) instanceof ConfigValue.Text
                        && DECIMAL.matcher(text).matches()
                ? new Argument.Word(String.valueOf(Double.parseDouble(text)))
                : argument;
    }

    /** Every type that a piece of text can be read as, the likeliest first. */
    private static List<Candidate> candidates(Argument argument, String text) {
        ResolvedText source = argument.resolved().orElseThrow();
        List<Candidate> candidates = new ArrayList<>();
        Consumer<Object> addConstant =
                value -> candidates.add(new Candidate(value.getClass(), literals -> literals.constant(source, value)));
        if (argument instanceof Argument.Word) {
            int bits = WHOLE.matcher(text).matches() ? new java.math.BigInteger(text).bitLength() : Long.SIZE;
            boolean decimal = DECIMAL.matcher(text).matches();
            if (bits < Integer.SIZE) {
                addConstant.accept(Integer.valueOf(text));
            }
            if (bits < Long.SIZE) {
                addConstant.accept(Long.valueOf(text));
            }
            if (decimal && Double.isFinite(Double.parseDouble(text))) {
                addConstant.accept(Double.valueOf(text));
            }
            if (decimal && Float.isFinite(Float.parseFloat(text))) {
                candidates.add(new Candidate(Float.class, Snippet.of(Float.parseFloat(text) + "f")));
            }
            if (bits < Short.SIZE) {
                candidates.add(new Candidate(Short.class, Snippet.of("(short) " + text)));
            }
            if (bits < Byte.SIZE) {
                candidates.add(new Candidate(Byte.class, Snippet.of("(byte) " + text)));
            }
            if (text.matches("true|false")) {
                addConstant.accept(Boolean.valueOf(text));
            }
        }
        candidates.add(new Candidate(String.class, Snippet.text(source)));
        if (text.length() == 1) {
            candidates.add(new Candidate(Character.class, Snippet.of("'" + JavaText.escape(text) + "'")));
        }
        return candidates;
    }

    private Optional<Fit> items(List<Argument> items, TypeMirror type, boolean inside) {
        if (type instanceof ArrayType array) {
            boolean fluxCan = !inside && !items.isEmpty();
            return each(items, array.getComponentType(), "new " + index.source(type) + " {", "}", 1, fluxCan);
        }
        if (index.source(type).equals(Fields.class.getName())) {
            return each(items, named(String.class), "new " + Fields.class.getName() + "(", ")", 1, false);
        }
        return Stream.of("java.util.ArrayList", "java.util.HashSet")
                .filter(kind -> index.takes(type, kind))
                .findFirst()
                .flatMap(kind -> each(
                        items,
                        typeArgument(type, 0),
                        "new " + kind + "<>(java.util.Arrays.asList(",
                        "))",
                        // Flux makes no set, so of two overloads it takes the one with an array.
                        kind.endsWith("List") ? 0 : 2,
                        kind.endsWith("List")));
    }

    private Optional<Fit> each(
            List<Argument> items, TypeMirror element, String before, String after, int cost, boolean fluxCan) {
        return all(items, Collections.nCopies(items.size(), element), true)
                .map(fit -> new Fit(
                        fit.java().between(before, after),
                        fit.cost() + cost,
                        fit.inFlux().flatMap(all -> onlyIf(fluxCan, new Argument.Items(all.spread())))));
    }

    private Optional<Fit> entries(List<Argument.Entry> entries, TypeMirror type) {
        List<TypeMirror> pair = List.of(typeArgument(type, 0), typeArgument(type, 1));
        List<Fit> fits = entries.stream()
                .map(entry -> List.of(entry.key(), entry.value()))
                .filter(both -> !both.contains(new Argument.Word("null")))
                .flatMap(both -> all(both, pair, true).stream())
                .toList();
        List<Argument.Entry> inFlux = fits.stream()
                .flatMap(fit -> fit.inFlux().stream())
                .map(Argument::spread)
                .map(both -> new Argument.Entry(both.get(0), both.get(1)))
                .toList();
        List<Snippet> pairs = fits.stream()
                .map(fit -> fit.java().between("java.util.Map.entry(", ")"))
                .toList();
        Snippet java = Snippet.join(", ", pairs).between("new java.util.HashMap<>(java.util.Map.ofEntries(", "))");
        return index.takes(type, "java.util.HashMap") && fits.size() == entries.size()
                ? Optional.of(new Fit(java, 0, onlyIf(inFlux.size() == fits.size(), new Argument.Entries(inFlux))))
                : Optional.empty();
    }

    private TypeMirror typeArgument(TypeMirror type, int position) {
        TypeMirror argument = type instanceof DeclaredType declared
                        && position < declared.getTypeArguments().size()
                ? declared.getTypeArguments().get(position)
                : null;
        if (argument instanceof WildcardType wildcard) {
            argument = wildcard.getExtendsBound() == null ? wildcard.getSuperBound() : wildcard.getExtendsBound();
        }
        return argument == null ? named(Object.class) : argument;
    }

    private TypeMirror named(Class<?> type) {
        return index.find(type.getName()).orElseThrow().asType();
    }
}
