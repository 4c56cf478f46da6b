/**
 * A project's libraries: its pom.xml, and the jars that Maven's resolver finds for it. No plugin of the pom ever runs.
 */
package dev.isobar.compiler.library;
