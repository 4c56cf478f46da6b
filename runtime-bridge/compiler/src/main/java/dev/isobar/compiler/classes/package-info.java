/** Reads the user's and the libraries' classes with javac, which runs none of their code, and writes the Java that makes them. */
package dev.isobar.compiler.classes;
