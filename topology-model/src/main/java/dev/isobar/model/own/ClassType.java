package dev.isobar.model.own;

import dev.isobar.model.declaration.CodeOrigin;
import java.util.List;

/** A card that is a Java class, made by the {@link Recipe} in its properties. */
public sealed interface ClassType extends CodeType permits JavaType, HostedType {
    /** The class must implement one of these, which are named in full. */
    List<String> interfaces();

    @Override
    default CodeOrigin origin() {
        return CodeOrigin.JAVA_CLASS;
    }
}
