/** Storm's own package. The sandbox has one class here, since what it needs is package-private. */
package org.apache.storm.messaging.netty;
