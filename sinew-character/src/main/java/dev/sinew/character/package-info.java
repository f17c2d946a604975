/** A playable character: its model, clips, states and hitboxes, from a file or from code. */
@NullMarked
package dev.sinew.character;

import org.jspecify.annotations.NullMarked;
