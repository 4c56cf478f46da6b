/** A running topology on its canvas: figures, status, errors and details. The same for any cluster. */
package dev.isobar.app.operate.monitor;
