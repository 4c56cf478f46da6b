/** The Run button: starting a drawing in the sandbox or on a cluster, and the Build pane that tells how it went. */
package dev.isobar.app.shell.run;
