/** What an editor asks about Java that is being typed, in a file or in an expression. Javac gives the answers. */
package dev.isobar.compiler.assist;
