/** What the commands share: output, progress and opening models. */
@NullMarked
package dev.sinew.cli.common;

import org.jspecify.annotations.NullMarked;
