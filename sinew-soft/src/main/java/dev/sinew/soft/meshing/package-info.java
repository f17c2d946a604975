/** Filling a surface with tets. */
@NullMarked
package dev.sinew.soft.meshing;

import org.jspecify.annotations.NullMarked;
