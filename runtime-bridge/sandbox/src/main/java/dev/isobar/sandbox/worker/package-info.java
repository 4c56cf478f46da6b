/** What the sandbox adds to a worker's JVM. It can use the JDK and storm-client, and nothing else. */
package dev.isobar.sandbox.worker;
