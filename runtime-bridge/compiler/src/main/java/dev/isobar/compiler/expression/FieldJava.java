package dev.isobar.compiler.expression;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.expression.Operands;
import dev.isobar.model.declaration.JavaText;
import java.util.function.Function;

/**
 * Writes a field's type, and how to read it from a row, as generated code has them.
 *
 * @param names imports a class, and gives the name to write
 */
public record FieldJava(Function<Class<?>, String> names) {
    /** The statement that makes a field of {@code row} a variable. */
    public String declaration(String row, Field field) {
        return type(field.type(), field.optional()) + " " + field.name() + " = "
                + read(field).formatted(row) + ";";
    }

    /** The field's value, boxed, with {@code %s} for the row. */
    String read(Field field) {
        String get = "%s.get(" + JavaText.literal(field.name()) + ", "
                + names.apply(field.type().javaType(true)) + ".class)";
        return field.type() instanceof Type.ListOf list
                ? names.apply(Operands.class) + ".<" + type(list.item(), true) + ">items(" + get + ")"
                : get;
    }

    private String type(Type type, boolean boxed) {
        return names.apply(type.javaType(boxed))
                + (type instanceof Type.ListOf list ? "<" + type(list.item(), true) + ">" : "");
    }
}
