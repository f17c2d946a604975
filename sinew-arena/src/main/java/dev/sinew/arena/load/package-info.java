/** Bots and a bad network, for loading a real server. */
@NullMarked
package dev.sinew.arena.load;

import org.jspecify.annotations.NullMarked;
