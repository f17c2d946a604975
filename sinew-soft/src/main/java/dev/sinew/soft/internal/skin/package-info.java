/** A fine surface that rides in a coarse body, and is cut with it. */
@NullMarked
package dev.sinew.soft.internal.skin;

import org.jspecify.annotations.NullMarked;
