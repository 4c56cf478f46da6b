/** Named changes to a drawing, and the history that undoes them. */
package dev.isobar.model.edit;
