/** Lists a topology's dead letters by cause, and re-drives them. */
package dev.isobar.workflows.letters;
