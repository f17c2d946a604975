/** Spatial queries shared by meshing and baking. Not API. */
@NullMarked
package dev.sinew.soft.internal.geometry;

import org.jspecify.annotations.NullMarked;
