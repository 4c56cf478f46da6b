/**
 * What becomes of a run's state when it is stopped or replaced, and the messages that explain it. It decides from
 * manifests and
 * readings alone: the workers move the state, and nothing here reaches a cluster or a store.
 */
package dev.isobar.workflows.state;
