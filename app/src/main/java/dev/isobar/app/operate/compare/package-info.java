/** Compares a drawing with the topology that is deployed under its name, on the canvas. */
package dev.isobar.app.operate.compare;
