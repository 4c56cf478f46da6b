package dev.isobar.model.declaration;

/** A Java expression with one call on each line, as a declaration's code often is. */
public final class Chain {
    private static final int LONGEST_ARGUMENTS = 80;

    private final StringBuilder java;

    private Chain(String start) {
        this.java = new StringBuilder(start);
    }

    /** Starts with {@code new Type(arguments)}. Long arguments get a line each. */
    public static Chain ofNew(String type, String... arguments) {
        String inOneLine = String.join(", ", arguments);
        boolean fits = inOneLine.length() <= LONGEST_ARGUMENTS && !inOneLine.contains("\n");
        return new Chain("new " + type + "("
                + (fits
                        ? inOneLine
                        : "\n" + String.join(",\n", arguments).indent(8).stripTrailing()) + ")");
    }

    public Chain call(String method, String... arguments) {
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
