/** Sends dead letters through again exactly once, and tells what has become of each. */
package dev.isobar.engine.redrive;
