package dev.sinew.gltf.internal.read;

import com.openize.drako.Draco;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Loads a private copy of the Draco library in which every loop and every new array reports to {@link DracoMeter}. The
 * library trusts its input, so a damaged stream can make it loop for ever, and Java cannot stop a thread from outside.
 */
final class DracoLoader extends ClassLoader {
    static final Function<byte[], DracoGeometry> DECODER = new DracoLoader().decoder();

    private DracoLoader() {
        super("sinew-draco", DracoLoader.class.getClassLoader());
    }

    // The copy of DracoDecoder is another class than the one named here, so only its interface can be cast to.
    @SuppressWarnings("unchecked")
    private Function<byte[], DracoGeometry> decoder() {
        try {
            return (Function<byte[], DracoGeometry>)
                    loadClass(DracoDecoder.class.getName()).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the Draco library cannot be loaded", e);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(Draco.class.getPackageName() + ".") && !name.equals(DracoDecoder.class.getName())) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] code = metered(new ClassReader(original));
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static byte[] metered(ClassReader original) {
        ClassWriter copy = new ClassWriter(0);
        original.accept(
                new ClassVisitor(Opcodes.ASM9, copy) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                        // A failure in an initialiser would spoil its class for every later file.
                        return name.equals("<clinit>") ? method : new MeteredMethod(method);
                    }
                },
                0);
        return copy.toByteArray();
    }

    /** Adds no branch, so the method's stack frames stay valid. */
    private static final class MeteredMethod extends MethodVisitor {
        private final Set<Label> passed = new HashSet<>();

        MeteredMethod(MethodVisitor copy) {
            super(Opcodes.ASM9, copy);
        }

        @Override
        public void visitLabel(Label label) {
            passed.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (passed.contains(target)) {
                report("step", "()V");
            }
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode == Opcodes.NEWARRAY) {
                report("allocate", "(I)I");
            }
            super.visitIntInsn(opcode, operand);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == Opcodes.ANEWARRAY) {
                report("allocate", "(I)I");
            }
            super.visitTypeInsn(opcode, type);
        }

        private void report(String method, String descriptor) {
            visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(DracoMeter.class), method, descriptor, false);
        }
    }
}
