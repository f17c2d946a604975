/** Verdicts on shots from clients that are not trusted. */
@NullMarked
package dev.sinew.rewind.referee;

import org.jspecify.annotations.NullMarked;
