/** Checks and compiles a project's own code together with its drawing. None of that code runs in Isobar's JVM. */
package dev.isobar.compiler.project;
