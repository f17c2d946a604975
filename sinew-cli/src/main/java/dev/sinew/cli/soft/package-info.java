/** The soft-body commands. */
@NullMarked
package dev.sinew.cli.soft;

import org.jspecify.annotations.NullMarked;
