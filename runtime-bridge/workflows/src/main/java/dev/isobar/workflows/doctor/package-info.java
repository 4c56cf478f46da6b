/** Watches a run for the doctor, and applies its advice to a drawing. */
package dev.isobar.workflows.doctor;
