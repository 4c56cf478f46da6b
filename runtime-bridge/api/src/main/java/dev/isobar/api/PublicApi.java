package dev.isobar.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a type, with the types nested in it, as one that a library of components may use. A library that was compiled for
 * one {@link #VERSION} runs on every later one. Types without this mark are Isobar's own, and change without notice.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface PublicApi {
    /** Rises with each release that adds to the public types, or to what a library can declare. */
    int VERSION = 1;
}
