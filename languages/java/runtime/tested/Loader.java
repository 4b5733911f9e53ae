package tested;

import java.nio.charset.StandardCharsets;

/** Loads the compiled classes anew, so that their static fields start afresh. */
final class Loader extends ClassLoader {
    /** Names by which a class reaches state that belongs to the whole JVM, or may leave something of its own there. */
    private static final String[] SHARED = {
        "addShutdownHook", "deleteOnExit", "setDefault", "setProperty", "setProperties", "clearProperty",
        "getProperties", "setSecurityManager", "setUncaughtExceptionHandler", "currentThread", "finalize",
        "java/io/FileDescriptor", "java/util/logging/", "java/util/prefs/", "java/security/Security", "java/nio/channels/",
        "newFileSystem", "java/net/", "java/sql/", "java/lang/Process", "java/lang/ThreadLocal", "InheritableThreadLocal",
        "java/lang/StackOverflowError", "java/lang/OutOfMemoryError", "sun/misc/",
    };

    private final Program program;
    boolean touchesSharedState;

    Loader(Program program) {
        this.program = program;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        String code = program.classes.get(name);
        if (code == null) {
            return getParent().loadClass(name);
        }
        for (String shared : SHARED) {
            touchesSharedState |= code.contains(shared);
        }
        return defineClass(name, code.getBytes(StandardCharsets.ISO_8859_1), 0, code.length(), Loader.class.getProtectionDomain());
    }
}
