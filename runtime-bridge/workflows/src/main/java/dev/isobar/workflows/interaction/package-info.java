/** How a workflow asks the user a question, reports progress and fails. */
package dev.isobar.workflows.interaction;
