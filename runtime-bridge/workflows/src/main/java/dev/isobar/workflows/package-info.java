/** What a user can do, once each. The window and the command line get the workflows from {@link dev.isobar.workflows.Workflows}, and only ask and show. */
package dev.isobar.workflows;
