package dev.sinew.core.animator;

/**
 * One thing that must hold for a {@link Transition} to be taken.
 *
 * @param kind the test
 * @param name the parameter or trigger tested; empty for {@link Kind#FINISHED}
 * @param value what a parameter is compared with
 */
public record Condition(Kind kind, String name, float value) {
    /** The tests that a condition can make. */
    public enum Kind {
        /** The parameter is greater than the value. */
        ABOVE,
        /** The parameter is greater than the value, or equal to it. */
        AT_LEAST,
        /** The parameter is less than the value. */
        BELOW,
        /** The parameter is less than the value, or equal to it. */
        AT_MOST,
        /** The parameter equals the value. */
        EQUAL,
        /** The parameter differs from the value. */
        UNEQUAL,
        /** The trigger was pulled since the last step. */
        TRIGGER,
        /** The state has played to its end; for a looping state, at least once. */
        FINISHED
    }

    /** Refuses a value that is NaN. */
    public Condition {
        if (Float.isNaN(value)) {
            throw new IllegalArgumentException(name + " cannot be compared with NaN");
        }
    }

    /** Holds while a parameter is greater than a value. */
    public static Condition above(String parameter, float value) {
        return new Condition(Kind.ABOVE, parameter, value);
    }

    /** Holds while a parameter is less than a value. */
    public static Condition below(String parameter, float value) {
        return new Condition(Kind.BELOW, parameter, value);
    }

    /** Holds for the one step after a trigger is pulled. */
    public static Condition trigger(String trigger) {
        return new Condition(Kind.TRIGGER, trigger, 0);
    }

    /** Holds once the state has played to its end. */
    public static Condition finished() {
        return new Condition(Kind.FINISHED, "", 0);
    }
}
