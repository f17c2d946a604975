package dev.sinew.fbx;

import dev.sinew.core.support.Vec;

/** Gives objects' properties, at rest or as a take animates them. */
@FunctionalInterface
interface PropertyValues {
    /** The values that objects have when no take plays. */
    PropertyValues REST = (object, property, otherwise) -> Signal.resting(object.vector(property, otherwise));

    /** A property of up to three numbers, each {@code otherwise} where the file is silent. A lone number is the X. */
    Signal<Vec> vector(SceneObject object, String property, double otherwise);
}
