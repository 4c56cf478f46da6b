package dev.isobar.model.declaration;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Type;
import java.time.Duration;
import java.util.List;

/**
 * What the generator offers a declaration while that writes its Java. Each method returns source text.
 *
 * <p>Write a property's value with {@link #text(Values, Property)} and its like, so that an export can take the value as an
 * argument. A parameter that reaches the code in any other way keeps the value that it has at export.
 */
public interface Code extends Literals {
    /** Imports a class, and returns its simple name. */
    String type(String qualifiedName);

    /**
     * As {@link #type}, for one of Isobar's classes.
     *
     * @param name relative to {@code dev.isobar.components}, such as {@code file.FileSource}. One that starts with
     *     {@code api} or {@code engine} is relative to {@code dev.isobar}
     */
    String builtIn(String name);

    /** A {@code Type}. */
    default String type(Type type) {
        return builtIn("api.Type")
                + (type instanceof Type.Scalar scalar
                        ? "." + scalar.name()
                        : ".of(" + JavaText.literal(type.toString()) + ")");
    }

    /** A {@code List<String>} of these names. */
    String names(List<String> names);

    /** A {@code Duration}. */
    String duration(Duration time);

    /** A lambda from a row to the expression's value. */
    String lambda(Expression expression);

    /** Whether every source of the topology ends, so that running it again gives its results again. */
    boolean isRepeatable();

    /** Whether any card may write to this embedded database. All of a worker's cards must open it in the same way. */
    boolean mayWrite(String databaseFile);

    /** An {@code InputFile}: the path itself, or the copy in the jar where the workers are on other machines. */
    String inputFile(Values values, Property path);

    /** An {@code OwnClass} that makes the card's class. Only for a type whose origin is {@link CodeOrigin#JAVA_CLASS}. */
    String ownClass();

    /** {@code new Type(arguments)} for a {@link #builtIn} class. Long arguments get a line each. */
    default String create(String name, String... arguments) {
        return chain(name, arguments).toString();
    }

    /** As {@link #create}, for calls to follow. */
    default CallChain chain(String name, String... arguments) {
        return CallChain.ofNew(builtIn(name), arguments);
    }

    default String text(Values values, Property property) {
        return text(values.resolved(property));
    }

    /** A {@code List<String>}. */
    default String texts(List<ResolvedText> texts) {
        return texts.stream().map(this::text).collect(joining(", ", type("java.util.List") + ".of(", ")"));
    }

    default String longValue(Values values, Property property) {
        return constant(values.resolved(property), values.whole(property).orElseThrow());
    }

    default String intValue(Values values, Property property) {
        return constant(
                values.resolved(property),
                Math.toIntExact(values.whole(property).orElseThrow()));
    }

    default String doubleValue(Values values, Property property) {
        return constant(values.resolved(property), values.number(property).orElseThrow());
    }

    default String flag(Values values, Property property) {
        return constant(values.resolved(property), values.flag(property));
    }
}
