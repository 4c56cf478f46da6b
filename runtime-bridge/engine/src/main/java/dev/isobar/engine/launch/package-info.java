/** What a topology's main method needs to submit it with {@code storm jar}. */
package dev.isobar.engine.launch;
