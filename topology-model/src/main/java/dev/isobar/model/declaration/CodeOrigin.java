package dev.isobar.model.declaration;

/** Whose code a component runs. */
public enum CodeOrigin {
    /** The code comes with the declaration. */
    BUILT_IN,
    /** One of the project's libraries has both the code and the declaration. */
    LIBRARY,
    /** A Java class of the project or of its libraries, which the card names. */
    JAVA_CLASS,
    /** A multilang script of the project, which the card names. */
    SCRIPT;

    public boolean isOwnCode() {
        return this == JAVA_CLASS || this == SCRIPT;
    }
}
