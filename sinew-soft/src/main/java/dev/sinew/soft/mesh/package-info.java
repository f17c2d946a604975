/** Immutable tetrahedral meshes and the triangle surfaces that they come from. */
@NullMarked
package dev.sinew.soft.mesh;

import org.jspecify.annotations.NullMarked;
