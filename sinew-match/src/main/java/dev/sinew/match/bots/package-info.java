/** Players that run, strafe, crouch, jump and shoot by themselves, fairly or not. */
@NullMarked
package dev.sinew.match.bots;

import org.jspecify.annotations.NullMarked;
