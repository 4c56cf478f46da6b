/**
 * What workers and the IDE agree on: stream names, config keys, file names, the plan, the probe's reports and the text
 * of reported errors. Each is defined here once, and both sides use these types to write and to read it.
 *
 * <p>A running topology may have been built by an older or a newer Isobar, so no name here may change. The plan and
 * the reports carry a format version. Adding an optional key keeps the version, since readers skip unknown keys. Any
 * other change raises it, and an older reader then refuses the whole text.
 */
package dev.isobar.components.probe.protocol;
