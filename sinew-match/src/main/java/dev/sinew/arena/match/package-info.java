/** The rules and both ends of a match, over any transport that carries datagrams. */
@NullMarked
package dev.sinew.arena.match;

import org.jspecify.annotations.NullMarked;
