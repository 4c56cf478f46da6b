/** Writes a start for the user's own code from the drawn schemas: a file that is theirs, and a typed base that stays Isobar's. */
package dev.isobar.compiler.skeleton;
