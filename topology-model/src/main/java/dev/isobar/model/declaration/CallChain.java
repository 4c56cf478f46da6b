package dev.isobar.model.declaration;

import java.util.List;

/** A Java expression with one call on each line, as a declaration's code often is. */
public final class CallChain {
    private static final int LONGEST_ARGUMENTS = 80;

    private final StringBuilder java;

    private CallChain(String start) {
        this.java = new StringBuilder(start);
    }

    /** Starts with {@code new Type(arguments)}. Long arguments get a line each. */
    public static CallChain ofNew(String type, String... arguments) {
        String inOneLine = String.join(", ", arguments);
        boolean fits = inOneLine.length() <= LONGEST_ARGUMENTS && !inOneLine.contains("\n");
        return new CallChain(
                fits ? "new " + type + "(" + inOneLine + ")" : JavaText.call("new " + type, List.of(arguments)));
    }

    public CallChain call(String method, String... arguments) {
        java.append('\n')
                .append(("." + method + "(" + String.join(", ", arguments) + ")")
                        .indent(8)
                        .stripTrailing());
        return this;
    }

    @Override
    public String toString() {
        return java.toString();
    }
}
