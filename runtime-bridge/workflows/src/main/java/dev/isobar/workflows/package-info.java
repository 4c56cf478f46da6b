/** What the window and the command line both do: build, run, submit, roll back, rebalance and kill. They only ask and show. */
package dev.isobar.workflows;
