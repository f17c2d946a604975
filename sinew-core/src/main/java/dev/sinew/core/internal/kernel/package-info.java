/** The hot loops of posing and skinning, and the data laid out for them. Not API. */
@NullMarked
package dev.sinew.core.internal.kernel;

import org.jspecify.annotations.NullMarked;
