/** The commands for snapshots, characters and matches. */
@NullMarked
package dev.sinew.cli.match;

import org.jspecify.annotations.NullMarked;
