/** The match view: an arena, live or from a shot log. Not API. */
@NullMarked
package dev.sinew.viewer.internal.match;

import org.jspecify.annotations.NullMarked;
