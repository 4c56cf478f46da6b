package dev.isobar.compiler.generate;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Writes a class's serializable lambdas. Javac puts the code that deserializes all of them into one method, which is too
 * large at about 450. So those past a limit are written as anonymous classes.
 */
final class Lambdas {
    private static final int MAX_LAMBDAS = 300;

    /**
     * A functional interface, whose one method takes one argument and may throw any exception.
     *
     * @param type with its type argument, which is also the method's {@code result}
     */
    record Signature(String type, String result, String method, String parameterType) {}

    private final UnaryOperator<String> fromInnerClass;
    private int written;

    /** {@code fromInnerClass} rewrites code that says {@code this}, for a place where that is another object. */
    Lambdas(UnaryOperator<String> fromInnerClass) {
        this.fromInnerClass = fromInnerClass;
    }

    /** {@code signature} is asked only for a class, since it adds imports. */
    String ofStatements(String parameter, String statements, Supplier<Signature> signature) {
        return ++written <= MAX_LAMBDAS
                ? parameter + " -> {\n" + statements.indent(4) + "}"
                : anonymousClass(parameter, statements, signature.get());
    }

    String ofExpression(String parameter, String value, Supplier<Signature> signature) {
        return ++written <= MAX_LAMBDAS
                ? parameter + " -> " + value
                : anonymousClass(parameter, "return " + value + ";", signature.get());
    }

    private String anonymousClass(String parameter, String statements, Signature signature) {
        return """
                new %s() {
                    @Override
                    public %s %s(%s %s) throws Exception {
                %s    }
                }""".formatted(
                        signature.type(),
                        signature.result(),
                        signature.method(),
                        signature.parameterType(),
                        parameter,
                        fromInnerClass.apply(statements).indent(8));
    }
}
