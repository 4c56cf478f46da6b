/** Writes a topology as a Maven project that needs nothing of Isobar's. */
package dev.isobar.compiler.export;
