/** MPQ archives, and a game client's folder of them, as places to open models from. */
@NullMarked
package dev.sinew.mpq;

import org.jspecify.annotations.NullMarked;
