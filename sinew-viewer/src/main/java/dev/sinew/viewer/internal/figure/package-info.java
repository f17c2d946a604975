/** A model's mesh, look and poses in the form that the page draws. Not API. */
@NullMarked
package dev.sinew.viewer.internal.figure;

import org.jspecify.annotations.NullMarked;
