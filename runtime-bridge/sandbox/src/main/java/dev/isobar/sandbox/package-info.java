/** Real Storm on the user's machine, as Isobar's own JVM starts and ends it. */
package dev.isobar.sandbox;
