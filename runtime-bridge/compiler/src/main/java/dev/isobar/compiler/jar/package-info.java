/** Packs a topology's jar, and loads it in a JVM of its own to get what Nimbus takes. */
package dev.isobar.compiler.jar;
