/**
 * The preview's child JVM. It can use Storm, the topology's jar and {@code ParentJvm}, but not the model or Isobar's
 * libraries.
 */
package dev.isobar.compiler.preview.jvm;
