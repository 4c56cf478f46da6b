/** The checks that need javac or the disk, on top of the model's. They read input files, and run nothing of the project's. */
package dev.isobar.compiler.verify;
