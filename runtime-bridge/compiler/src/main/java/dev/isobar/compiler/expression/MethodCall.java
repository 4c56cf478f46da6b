package dev.isobar.compiler.expression;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import java.util.List;
import java.util.Optional;

/**
 * A call with a dot before its name.
 *
 * @param receiver a value, or the class of a static method
 */
record MethodCall(Tree tree, Tree receiver, String name, List<Tree> arguments) {
    static Optional<MethodCall> of(Tree tree) {
        return tree instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree method
                ? Optional.of(new MethodCall(
                        tree,
                        method.getExpression(),
                        method.getIdentifier().toString(),
                        List.copyOf(call.getArguments())))
                : Optional.empty();
    }

    boolean is(String method, int argumentCount) {
        return name.equals(method) && arguments.size() == argumentCount;
    }

    /** Whether it has the form of a collection's search for its one argument. */
    boolean isSearch() {
        return is("contains", 1) || is("indexOf", 1) || is("lastIndexOf", 1);
    }

    Tree argument(int index) {
        return arguments.get(index);
    }
}
