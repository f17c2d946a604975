/** Joints and their hierarchy. */
@NullMarked
package dev.sinew.core.skeleton;

import org.jspecify.annotations.NullMarked;
