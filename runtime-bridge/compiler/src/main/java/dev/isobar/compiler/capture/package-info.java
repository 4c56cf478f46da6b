/** Runs a jar's main class in another JVM, and keeps what it would have submitted. */
package dev.isobar.compiler.capture;
