/** What the Java that is generated from an expression calls, where Java's own operators would give a wrong answer. */
package dev.isobar.components.expression;
