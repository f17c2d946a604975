/** Hitboxes on a skeleton, and rays against them. */
@NullMarked
package dev.sinew.rewind.hitbox;

import org.jspecify.annotations.NullMarked;
