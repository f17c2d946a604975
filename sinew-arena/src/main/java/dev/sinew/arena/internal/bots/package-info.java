/** Players that run, strafe, crouch, jump and shoot by themselves, fairly or not. */
@NullMarked
package dev.sinew.arena.internal.bots;

import org.jspecify.annotations.NullMarked;
