/** Adding, editing, importing, testing and removing clusters' profiles. */
package dev.isobar.app.operate.profiles;
