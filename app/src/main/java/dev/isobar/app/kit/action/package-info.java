/** Named actions. Menus, buttons and keys are all made from them. */
package dev.isobar.app.kit.action;
