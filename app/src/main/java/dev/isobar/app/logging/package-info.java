/** Isobar's own log. */
package dev.isobar.app.logging;
