/** Saved groups, and how each use of one becomes ordinary cards. */
package dev.isobar.model.group;
