/** From clips to joint matrices and skinned vertices. */
@NullMarked
package dev.sinew.core.pose;

import org.jspecify.annotations.NullMarked;
