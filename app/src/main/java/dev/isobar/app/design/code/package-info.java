/** The tab that shows a drawing's generated Java. */
package dev.isobar.app.design.code;
