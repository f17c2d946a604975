/** Weapons with rules of their own, and the swings and flights that last for more than an instant. */
@NullMarked
package dev.sinew.rewind.weapon;

import org.jspecify.annotations.NullMarked;
