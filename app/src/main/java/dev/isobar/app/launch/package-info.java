/** Run and Stop in the window: their progress, their outcome, and the Build pane. */
package dev.isobar.app.launch;
