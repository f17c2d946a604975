/** The commands that look at a model and pose it. */
@NullMarked
package dev.sinew.cli.model;

import org.jspecify.annotations.NullMarked;
