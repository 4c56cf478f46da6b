/** The preview's own JVM. It has Storm, the topology's jar and this package, and nothing else of Isobar's. */
package dev.isobar.compiler.preview.jvm;
