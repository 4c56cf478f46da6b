/** Where wires run and their labels lie. Geometry only. */
package dev.isobar.app.canvas.route;
