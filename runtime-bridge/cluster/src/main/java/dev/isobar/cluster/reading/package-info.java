/**
 * What a cluster says about a topology at one moment, the same from either source. What is not known is absent, never
 * 0. Storm's system components and streams, tick tuples and Isobar's control stream are left out.
 */
package dev.isobar.cluster.reading;
