/** The user's Java expressions: checked by javac, and made safe to place in generated code. Nothing here runs them. */
package dev.isobar.compiler.expression;
