/** Opens a project in the user's own IDE. */
package dev.isobar.workflows.ide;
