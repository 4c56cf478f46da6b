/** From a checked topology to Java source, a jar, and the bytes that Nimbus takes. */
package dev.isobar.compiler;
