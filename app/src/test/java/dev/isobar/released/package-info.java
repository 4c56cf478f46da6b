/** Opens what earlier releases stored, from the copies in {@code src/test/resources/release-VERSION}. */
package dev.isobar.released;
