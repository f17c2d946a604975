/** Finds the files that belong to a model: skins, skeletons, sequences and textures. */
@NullMarked
package dev.sinew.m2.files;

import org.jspecify.annotations.NullMarked;
