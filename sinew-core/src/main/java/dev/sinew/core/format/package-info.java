/** The contract between a file format's reader and whoever opens a model. */
@NullMarked
package dev.sinew.core.format;

import org.jspecify.annotations.NullMarked;
