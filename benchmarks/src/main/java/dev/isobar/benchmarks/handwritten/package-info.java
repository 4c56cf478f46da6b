/** The job of the ad-campaigns sample as a Storm engineer would write it, a bolt for each step. It uses none of Isobar's code. */
package dev.isobar.benchmarks.handwritten;
