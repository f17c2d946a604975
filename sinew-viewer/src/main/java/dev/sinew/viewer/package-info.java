/** A local web page that shows a character, a match and a soft body as Sinew computes them. */
@NullMarked
package dev.sinew.viewer;

import org.jspecify.annotations.NullMarked;
