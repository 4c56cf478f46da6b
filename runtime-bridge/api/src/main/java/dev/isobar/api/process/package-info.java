/** What the compiler and the sandbox need to start other programs, and to know whether a JVM can load a jar. Not for components. */
package dev.isobar.api.process;
