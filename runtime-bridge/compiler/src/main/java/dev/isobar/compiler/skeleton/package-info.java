/**
 * Generates starter code from the drawn schemas: a file that the user edits, and a typed base that Isobar keeps up to
 * date.
 */
package dev.isobar.compiler.skeleton;
