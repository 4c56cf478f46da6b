package dev.isobar.compiler.classes;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A constructor, method or field, as the user is shown it. */
public record MemberSignature(String name, List<Parameter> parameters) {
    /** The name is arg0, arg1 ... where the class was compiled with no debug information. */
    public record Parameter(String name, String type) {}

    /** {@code batchSize} for {@code setBatchSize} or {@code withBatchSize}; any other name as it is. */
    public String setterName() {
        String rest = name.replaceFirst("^(set|with)(?=\\p{Lu})", "");
        return rest.equals(name) ? name : Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
    }

    @Override
    public String toString() {
        return parameters.stream().map(one -> one.type() + " " + one.name()).collect(joining(", ", name + "(", ")"));
    }
}
