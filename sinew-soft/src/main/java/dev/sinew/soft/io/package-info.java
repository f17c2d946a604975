/** Reading and writing tetrahedral meshes and surfaces. */
@NullMarked
package dev.sinew.soft.io;

import org.jspecify.annotations.NullMarked;
