/** What Isobar keeps outside projects: its home folder, the copies of samples, and the values of secrets. */
package dev.isobar.workflows.home;
