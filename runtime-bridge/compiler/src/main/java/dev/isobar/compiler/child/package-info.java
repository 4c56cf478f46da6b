/**
 * Runs the user's code outside Isobar's JVM. Isobar starts a job with {@code ChildJvm}, and the job's main class
 * answers through {@code ParentJvm}.
 */
package dev.isobar.compiler.child;
