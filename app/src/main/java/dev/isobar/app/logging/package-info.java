/** Isobar's own log: an SLF4J provider that starts Log4j only at the first warning. */
package dev.isobar.app.logging;
