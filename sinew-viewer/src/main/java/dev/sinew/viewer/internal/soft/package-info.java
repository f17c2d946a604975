/** The soft-body view: a body to drag and cut. Not API. */
@NullMarked
package dev.sinew.viewer.internal.soft;

import org.jspecify.annotations.NullMarked;
