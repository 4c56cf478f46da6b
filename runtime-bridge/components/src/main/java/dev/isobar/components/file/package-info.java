/** The file source: CSV and JSON Lines as people really save them, read into typed fields. */
package dev.isobar.components.file;
