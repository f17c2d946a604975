/** The commands for matches over a network. */
@NullMarked
package dev.sinew.cli.net;

import org.jspecify.annotations.NullMarked;
