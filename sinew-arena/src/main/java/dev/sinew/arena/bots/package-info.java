/** Players that run, strafe, crouch, jump and shoot by themselves, fairly or not. */
@NullMarked
package dev.sinew.arena.bots;

import org.jspecify.annotations.NullMarked;
