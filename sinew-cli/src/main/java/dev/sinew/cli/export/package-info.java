/** Exporting models. */
@NullMarked
package dev.sinew.cli.export;

import org.jspecify.annotations.NullMarked;
