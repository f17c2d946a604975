/** The command that starts the viewer. */
@NullMarked
package dev.sinew.cli.view;

import org.jspecify.annotations.NullMarked;
