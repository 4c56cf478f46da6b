/** The pages that show code: the user's sources, scripts and pom.xml, and a drawing's generated Java. */
package dev.isobar.app.design.code;
