package dev.sinew.core.support;

import java.util.Optional;

/** Decides once whether this JVM runs the Vector API kernels or the plain ones. Both give the same bits. */
public final class KernelChoice {
    /** The oldest JDK on which the kernels are known to keep their vectors in registers. JDK 17 boxes them. */
    private static final int FIRST_UNBOXED_JDK = 25;

    private static final Optional<String> OBSTACLE = findObstacle();

    private KernelChoice() {}

    /** Whether {@link #pick} takes the vector kernels. */
    public static boolean vector() {
        return OBSTACLE.isEmpty();
    }

    /** Why the plain kernels are in use, or empty when the vector ones are. */
    public static Optional<String> obstacle() {
        return OBSTACLE;
    }

    /** The named vector kernel where this JVM runs those, otherwise {@code plain}. */
    public static <T> T pick(Class<T> type, String vectorClass, T plain) {
        return vector() ? loadVector(type, vectorClass) : plain;
    }

    /**
     * Makes a vector kernel whatever the choice, with its constructor of no arguments.
     *
     * @param vectorClass the simple name of a class in {@code type}'s package, which keeps working after shading
     */
    public static <T> T loadVector(Class<T> type, String vectorClass) {
        try {
            var constructor = Class.forName(type.getPackageName() + "." + vectorClass, true, type.getClassLoader())
                    .asSubclass(type)
                    .getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot load " + vectorClass, e);
        }
    }

    private static Optional<String> findObstacle() {
        String asked = System.getProperty("sinew.kernel", "");
        if (asked.equals("scalar")) {
            return Optional.of("-Dsinew.kernel=scalar is set");
        }
        int jdk = Runtime.version().feature();
        if (jdk < FIRST_UNBOXED_JDK && !asked.equals("vector")) {
            return Optional.of("the vector kernels need JDK " + FIRST_UNBOXED_JDK + ", and this is " + jdk);
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return Optional.of("the JVM was started without --add-modules jdk.incubator.vector");
        }
        return Optional.empty();
    }
}
