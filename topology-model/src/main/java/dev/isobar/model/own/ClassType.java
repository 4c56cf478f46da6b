package dev.isobar.model.own;

/** A card that is a Java class, made by the {@link Recipe} in its properties. */
public sealed interface ClassType extends CodeType permits JavaType, HostedType {}
