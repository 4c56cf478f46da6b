/** Checks scripts without running them, and compiles those in C#. */
package dev.isobar.compiler.script;
