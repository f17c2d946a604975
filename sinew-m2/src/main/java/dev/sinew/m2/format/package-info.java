/** The parsed M2 file, in the game's own axes and milliseconds, with lazily loaded sequences. */
@NullMarked
package dev.sinew.m2.format;

import org.jspecify.annotations.NullMarked;
