package dev.sinew.bench.soft;

import dev.sinew.core.BadInputException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads {@link SinewEngine} against the jars of release 0.1.0, apart from the classes of this one. */
final class ReleaseLoader extends URLClassLoader {
    private ReleaseLoader(Path checkout) throws MalformedURLException {
        super(
                new URL[] {
                    jar(checkout, "sinew-core"),
                    jar(checkout, "sinew-soft"),
                    SinewEngine.class.getProtectionDomain().getCodeSource().getLocation()
                },
                Engine.class.getClassLoader());
    }

    /** The engine of the release that has been built in a folder. */
    static Engine engine(Path checkout) {
        try {
            return new ReleaseLoader(checkout)
                    .loadClass(SinewEngine.class.getName())
                    .asSubclass(Engine.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | MalformedURLException e) {
            throw new LinkageError("cannot load the release in " + checkout, e);
        }
    }

    private static URL jar(Path checkout, String module) throws MalformedURLException {
        Path jar = checkout.resolve(module).resolve("target").resolve(module + "-0.1.0.jar");
        if (!Files.isRegularFile(jar)) {
            throw new BadInputException(jar.toString(), "is missing")
                    .withRemedy("Check out release 0.1.0 there, and build it: mvn -Dquick -DskipTests package");
        }
        return jar.toUri().toURL();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.sinew.core.")
                && !name.startsWith("dev.sinew.soft.")
                && !name.equals(SinewEngine.class.getName())) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }
}
