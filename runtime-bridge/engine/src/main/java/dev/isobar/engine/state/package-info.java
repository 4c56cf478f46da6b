/** What a step remembers, and how the part of it that has changed becomes a checkpoint. */
package dev.isobar.engine.state;
