/**
 * Says what is wrong with a running topology and how many executors it needs. An {@code Observation} gathers successive
 * readings, and {@code Doctor} is a pure function of it.
 */
package dev.isobar.cluster.doctor;
