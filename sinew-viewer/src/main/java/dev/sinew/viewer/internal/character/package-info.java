/** The character view: clips streamed into five slots. Not API. */
@NullMarked
package dev.sinew.viewer.internal.character;

import org.jspecify.annotations.NullMarked;
