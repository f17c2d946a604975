/** Opening M2 models from the command line. */
@NullMarked
package dev.sinew.cli.m2;

import org.jspecify.annotations.NullMarked;
