/** The file source: CSV, JSON and text as people really save them, from a file or a folder, read into typed fields. */
package dev.isobar.components.file;
