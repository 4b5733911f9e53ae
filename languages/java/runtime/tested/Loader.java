package tested;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;

/** Loads the compiled classes anew, so that their static fields start afresh. */
final class Loader extends ClassLoader {
    /** Names by which a class reaches state that belongs to the whole JVM. */
    private static final String[] SHARED = {
        "addShutdownHook", "deleteOnExit", "setDefault", "setProperty", "setProperties", "clearProperty",
        "getProperties", "setSecurityManager", "setUncaughtExceptionHandler", "currentThread",
        "java/io/FileDescriptor", "java/util/logging/", "java/security/Security", "java/nio/channels/",
        "java/net/", "java/sql/", "java/lang/Process", "sun/misc/",
    };

    private final String folder;
    boolean touchesSharedState;

    Loader(String folder) {
        this.folder = folder;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        File file = new File(folder, name.replace('.', '/').concat(".class"));
        if (name.startsWith("java.") || name.startsWith("tested.") || !file.isFile()) {
            return getParent().loadClass(name);
        }
        byte[] code;
        try (FileInputStream in = new FileInputStream(file)) {
            code = in.readAllBytes();
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        String constants = new String(code, java.nio.charset.StandardCharsets.ISO_8859_1);
        for (String shared : SHARED) {
            touchesSharedState |= constants.contains(shared);
        }
        return defineClass(name, code, 0, code.length, Loader.class.getProtectionDomain());
    }
}
