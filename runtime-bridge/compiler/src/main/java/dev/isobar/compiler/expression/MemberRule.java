package dev.isobar.compiler.expression;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.components.expression.Operands;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.ResolvedText;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;

/**
 * In the second stage: reads and makes records as rows, and has a missing value reported by its name. The JVM names a
 * variable that is null, but neither a member, nor a field that has been passed on to a method.
 */
record MemberRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    /** What a tree's place does with a null. */
    private enum Use {
        ALLOWS_NULL,
        FAILS_HERE,
        FAILS_IN_METHOD
    }

    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        Optional<Field> member = trees.member(tree);
        if (member.isPresent()) {
            return Optional.of(read((MemberSelectTree) tree, member.get()));
        }
        if (isOptionalField(tree) && use(tree) == Use.FAILS_IN_METHOD) {
            return Optional.of(present(trees.source(tree), tree));
        }
        if (tree instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof IdentifierTree name
                && trees.element(name)
                        .filter(method -> method.getModifiers().contains(Modifier.NATIVE))
                        .isPresent()
                && name.getName().toString().matches("round|decimal")) {
            throw new RefusedException(name.getName() + " needs a number, and "
                    + call.getArguments().get(0) + " is not one");
        }
        return MethodCall.of(tree)
                .filter(call -> call.name().equals("of"))
                .flatMap(call -> trees.record(trees.type(call.receiver())).map(type -> row(type, call.arguments())));
    }

    /** For another rule that turns a receiver or an operand into an argument. */
    ResolvedText required(Tree wrapped) {
        Tree tree = Syntax.unwrapped(wrapped);
        return isOptionalField(tree) ? present(trees.source(tree), tree) : rewriter.argument(wrapped);
    }

    private ResolvedText read(MemberSelectTree select, Field member) {
        ResolvedText value =
                rewriter.format(new FieldJava(rewriter::name).read(member), rewriter.java(select.getExpression()));
        if (member.javaType().isPrimitive()) {
            return value.plus("." + member.javaType().getName() + "Value()");
        }
        return member.optional() && use(select) != Use.ALLOWS_NULL ? present(value, select) : value;
    }

    private ResolvedText row(Type.RecordOf type, List<Tree> members) {
        return rewriter.format(
                "new %s(%s.of(%s), %s.%s(%s))",
                Row.class,
                List.class,
                type.names().stream().map(JavaText::literal).collect(joining(", ")),
                members.size() == 1 ? Collections.class : Arrays.class,
                members.size() == 1 ? "singletonList" : "<Object>asList",
                rewriter.arguments(members));
    }

    private ResolvedText present(ResolvedText value, Tree named) {
        return rewriter.format(
                "%s.present(%s, %s)",
                Operands.class, value, JavaText.literal(trees.source(named).text()));
    }

    private boolean isOptionalField(Tree tree) {
        return trees.field(tree).filter(Field::optional).isPresent();
    }

    private Use use(Tree tree) {
        Tree parent = trees.parent(tree).orElse(null);
        if (parent == null) {
            return failsIf(trees.expression()
                    .result()
                    .javaType(trees.expression().optional())
                    .isPrimitive());
        }
        if (parent instanceof ConditionalExpressionTree conditional) {
            return tree.equals(conditional.getCondition()) || trees.isPrimitive(parent) ? Use.FAILS_HERE : use(parent);
        }
        if (parent instanceof BinaryTree) {
            return failsIf(
                    Syntax.isEquality(parent)
                            ? Syntax.children(parent).stream().anyMatch(trees::isPrimitive)
                            : !trees.is(parent, String.class));
        }
        if (parent instanceof MethodInvocationTree call
                && trees.element(call.getMethodSelect()).orElse(null) instanceof ExecutableElement method) {
            return asArgument(method, call.getArguments().indexOf(tree));
        }
        if (parent instanceof LambdaExpressionTree && trees.type(parent) instanceof DeclaredType function) {
            return failsIf(ElementFilter.methodsIn(function.asElement().getEnclosedElements()).stream()
                    .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
                    .anyMatch(method -> method.getReturnType().getKind().isPrimitive()));
        }
        return switch (parent.getKind()) {
            case PARENTHESIZED -> use(parent);
            case TYPE_CAST -> trees.isPrimitive(parent) ? Use.FAILS_HERE : use(parent);
            case MEMBER_SELECT, MEMBER_REFERENCE, SWITCH_EXPRESSION, ARRAY_ACCESS -> Use.FAILS_HERE;
            case UNARY_MINUS, UNARY_PLUS, LOGICAL_COMPLEMENT, BITWISE_COMPLEMENT -> Use.FAILS_HERE;
            default -> Use.ALLOWS_NULL;
        };
    }

    /** The methods of decimals and times, which the first stage has made of operators, take no null. */
    private static Use asArgument(ExecutableElement method, int index) {
        if (index >= 0
                && index < method.getParameters().size()
                && method.getParameters().get(index).asType().getKind().isPrimitive()) {
            return Use.FAILS_HERE;
        }
        return !method.getSimpleName().contentEquals("equals")
                        && String.valueOf(method.getEnclosingElement())
                                .matches("java\\.(math|time)\\..*|.*\\.DecimalMath")
                ? Use.FAILS_IN_METHOD
                : Use.ALLOWS_NULL;
    }

    private static Use failsIf(boolean fails) {
        return fails ? Use.FAILS_HERE : Use.ALLOWS_NULL;
    }
}
