/** Which steps of a drawing share one bolt. */
package dev.isobar.model.fusion;
