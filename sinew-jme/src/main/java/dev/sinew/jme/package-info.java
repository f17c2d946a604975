/** Sinew's characters and soft bodies in a jMonkeyEngine scene. */
@NullMarked
package dev.sinew.jme;

import org.jspecify.annotations.NullMarked;
