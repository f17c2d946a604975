import com.openize.drako.Draco;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/**
 * A step of the build: copies the Drako library into a folder of classes, with every loop and every growing table
 * reporting to DracoMeter. The copy has a package of its own, since a user's program may hold the library too.
 */
public final class MeteredCopy {
    private static final String ORIGINAL = "com/openize/drako/";
    private static final String COPY = "dev/sinew/draco/drako/";
    private static final String METER = "dev/sinew/draco/DracoMeter";

    private static final Remapper RELOCATION = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
            return name.replace(ORIGINAL, COPY);
        }
    };

    private MeteredCopy() {}

    public static void main(String[] args) throws IOException, URISyntaxException {
        Path jar = Path.of(
                Draco.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (ZipFile library = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(library.entries())) {
                if (entry.getName().endsWith(".class")) {
                    byte[] code = metered(new ClassReader(library.getInputStream(entry)));
                    Path file = Path.of(args[0], RELOCATION.map(entry.getName()));
                    // A new time on the file would have Maven compile every module that depends on this one again.
                    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), code)) {
                        Files.createDirectories(file.getParent());
                        Files.write(file, code);
                    }
                }
            }
        }
    }

    private static byte[] metered(ClassReader original) {
        ClassWriter copy = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        original.accept(
                new ClassVisitor(Opcodes.ASM9, new ClassRemapper(copy, RELOCATION)) {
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
                callMeter("step", "()V");
            }
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode == Opcodes.NEWARRAY) {
                super.visitIntInsn(Opcodes.BIPUSH, bytesEach(operand));
                callMeter("numbers", "(II)I");
            }
            super.visitIntInsn(opcode, operand);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == Opcodes.ANEWARRAY) {
                callMeter("objects", "(I)I");
            }
            super.visitTypeInsn(opcode, type);
        }

        @Override
        public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
            throw new IllegalStateException("the meter cannot count a new " + descriptor);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            switch (owner + "." + name) {
                case "java/util/Arrays.copyOf" -> callMeter(name, descriptor);
                case "java/util/ArrayList.add",
                        "java/util/ArrayList.addAll",
                        "java/util/List.add",
                        "java/util/Stack.push" -> callMeter(name, descriptor.replace("(", "(Ljava/util/Collection;"));
                case "java/util/HashMap.put" -> callMeter(name, descriptor.replace("(", "(Ljava/util/Map;"));
                default -> {
                    if (owner.equals("java/util/ArrayList") && name.equals("<init>") && descriptor.equals("(I)V")) {
                        callMeter("objects", "(I)I");
                    }
                    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
                }
            }
        }

        private void callMeter(String method, String descriptor) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, METER, method, descriptor, false);
        }

        private static int bytesEach(int type) {
            return switch (type) {
                case Opcodes.T_BOOLEAN, Opcodes.T_BYTE -> 1;
                case Opcodes.T_CHAR, Opcodes.T_SHORT -> 2;
                case Opcodes.T_INT, Opcodes.T_FLOAT -> 4;
                default -> 8;
            };
        }
    }
}
