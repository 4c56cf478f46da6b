/** The throughput jobs as a Storm engineer would write them. They use none of Isobar's engine. */
package dev.isobar.benchmarks.handwritten;
