/** How a workflow asks its front a question, reports progress and fails. */
package dev.isobar.workflows.interaction;
