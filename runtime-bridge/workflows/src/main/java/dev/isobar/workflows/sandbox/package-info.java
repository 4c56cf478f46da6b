/** Runs drawings in the sandbox, and keeps their checkpoints from one run to the next. */
package dev.isobar.workflows.sandbox;
