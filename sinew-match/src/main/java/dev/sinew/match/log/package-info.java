/** The shot log: one JSON line a shot, with enough to judge it again and to draw it. */
@NullMarked
package dev.sinew.match.log;

import org.jspecify.annotations.NullMarked;
