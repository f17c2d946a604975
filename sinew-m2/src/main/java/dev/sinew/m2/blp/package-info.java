/** Decodes BLP2 textures. */
@NullMarked
package dev.sinew.m2.blp;

import org.jspecify.annotations.NullMarked;
