/** Runs the plug-ins of {@code topology.auto-credentials} in a child JVM, as Storm's own client does at a submit. */
package dev.isobar.compiler.credentials;
