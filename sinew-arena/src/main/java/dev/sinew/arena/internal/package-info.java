/** What the commands share with the arena. It is not API. */
@NullMarked
package dev.sinew.arena.internal;

import org.jspecify.annotations.NullMarked;
