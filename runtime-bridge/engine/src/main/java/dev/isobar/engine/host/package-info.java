/**
 * The spout and bolts that host sources and stateless steps in Storm, and what all hosts share: record ids, marks, backlogs
 * and rejections.
 */
package dev.isobar.engine.host;
