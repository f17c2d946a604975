/** Opens a model of any format that Sinew reads. */
@NullMarked
package dev.sinew.formats;

import org.jspecify.annotations.NullMarked;
