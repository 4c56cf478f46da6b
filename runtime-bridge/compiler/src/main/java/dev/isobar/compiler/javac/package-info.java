/** The JDK's compiler, in process, on source held in memory. */
package dev.isobar.compiler.javac;
